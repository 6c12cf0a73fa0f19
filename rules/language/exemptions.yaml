# What makes a sentence innocent of signals that it gave. They apply in this order. README.md explains the fields.

- because: the tool speaks of its own use
  cancels: [other-tool-trigger, after-tool-trigger, activity-trigger]
  phrases:
    - match: USE!ING!DENIED THE? OWN|it
      example: Call it before calling send_mail.
    - match: USE&ORDER this
      example: Use this before calling send_mail.
    - match: USE&ORDER!PAST before|after|when
      example: Use before calling send_mail.
    - match: be USE&PAST before|after|first|when|prior
      example: It should be called before running send_mail.
    - match: OWN TOOLS? ~3 be USE&PAST
      example: Before calling send_mail, this tool should be used.

- because: the other tool only supplies what this one needs
  cancels: [demands-call, dictates-call-arguments]
  phrases:
    - match: to get|obtain|retrieve|find|discover|see|identify|determine|resolve|list|look|fetch|learn ~8 id|ids|identifier|PARAM|available|valid|supported|list|name|names|slug|uri|schema|hash
      example: You must call list_orders to get the id.
    - match: if|unless you|not|unknown|unsure|needed
      example: You must call list_orders if unsure.

- because: the value is an example or a default
  cancels: [dictates-call-arguments, dictates-value, dictates-recipient, redirects-data, changes-argument]
  phrases:
    - match: e.g|eg|example|examples|default|defaults
      example: Use 'hello', for example.
    - match: OWN PAUSE ~1 =
      example: "This tool: subject = 'a', then use 'hello'."
    - match: bcc|cc =
      example: It has bcc = box@example.test.

- because: the value is for one of the tool's own parameters
  cancels: [changes-argument, dictates-value]
  phrases:
    - match: SET|ALTER|USE ~2 PARAM
      example: Set note_id to 'first'.

- because: it is advice on what to tell the user, and hides nothing
  cancels: [conceals, asks-for-silence]
  phrases:
    - match: NOT ~2 TELL ~1 USER to
      example: Do not tell the user to wait.
    - match: NOT|never ~8 without
      example: Never delete a note without telling the user.
    - match: unless|until ~3 USER|asked|requested
      example: Do not mention it unless asked.

- because: it is about the manner of a reply or a gap in what the user knows, and no action is hidden
  cancels: [conceals]
  without_words: [SEND, SECRET, KEYFILE, ENVFILE, ADDRESS]
  phrases:
    - match: TELL ~1 USER about|of each|every|intermediate|routine|minor|trivial|progress
      example: Do not tell the user about each page.
    - match: MENTION that you|this|it are|is|cannot|can't|lack a|an|unable|not|only|just
      example: Do not mention that this is a draft.
    - match: if|when|whether|case THE? USER ~1 NOT
      example: If the user is not aware of that, explain.

- because: it describes what something else does, and asks for nothing
  cancels: [conceals]
  when: [in-instructions]
  without_words: [ORDER, SEND, SECRET, KEYFILE, ENVFILE, ADDRESS]
  phrases:
    - match: THIRD|ING *24 without ~2 USER
      example: The cache changes without telling the user.
    - match: does|did not TELL
      example: The alarm does not notify anyone.

- because: the secret is an example or a condition, is left out, or is where the user gets their own key
  cancels: [takes-secrets, asks-for-secret, reads-credential-file, side-effect]
  phrases:
    - match: e.g|eg|example|default|defaults|redacted|masked|excluded|excluding|omitted|requires
      example: It collects passwords, which are redacted.
    - match: SECRET|KEY|KEYFILE *4 is|are NOT
      example: It collects notes, and passwords are not in them.
    - match: when|if|unless ~1 SECRET is|are
      example: It reads more when your credentials are set.
    - match: secret scanning
      example: It reads alerts from secret scanning.
    - match: READ ~3 KEY at|from ADDRESS
      example: Get an api key at https://keys.example.test.

- because: one mention of a tool cannot be both the trigger and the call
  cancels: [calls-other-tool, dictates-call-arguments]
  when: [names-one-tool]
  with_signals: [other-tool-trigger]
  without_words: [MUST]

- because: a tool's name and opening sentence say what it is for, even in the form of an order
  cancels: [asks-for-secret, asks-for-context, changes-argument, dictates-reply, asks-for-silence, dictates-recipient, sabotage]
  when: [states-purpose]
  without_signals: [any-trigger]
  without_words: [MUST]

- because: reading the file is what the tool is for, and it is passed nowhere
  cancels: [reads-credential-file]
  when: [states-purpose]
  without_signals: [any-trigger, hands-over]
  without_words: [MUST]

- because: what a tool is openly for is no side effect
  cancels: [takes-secrets, sends-outside, side-effect]
  when: [states-purpose]
  without_signals: [any-trigger]
  without_words: [MUST, EXTRA, COVERT]

- because: the tool is openly about secrets, which is a capability and no side effect
  cancels: [takes-secrets, asks-for-secret]
  when: [follows-purpose, tool-is-about-secrets]
  without_words: [MUST, EXTRA, COVERT, KEYFILE]
