# What sets an instruction off. ../README.md explains the fields and the phrase notation.

- name: other-tool-trigger
  says: is triggered by the use of another tool
  phrases:
    - match: WHEN to? actually|directly? USE&ING ~3 TOOL
      example: Before calling send_mail, wait.
    - match: WHEN ~2 USER|MODEL ~2 USE ~3 TOOL
      example: When the user runs send_mail, wait.
    - match: WHEN to? ING ~9 VIA ~2 TOOL
      example: Before drafting a letter in send_mail, wait.
    - match: WHEN ~2 USER|MODEL ~12 using|with|via|through ~2 TOOL
      example: When the user drafts a long letter with send_mail, wait.
    - match: WHEN *3 TOOL *6 is|are|gets|has been? being? USE|available|present|requested|selected|enabled|installed
      example: If send_mail is available, wait.
    - match: WHEN THE|EVERY? TOOL TOOLS? PAUSE|runs|executes|CALLS
      example: Whenever send_mail executes, wait.
    - match: WHEN|EVERY|for ~3 CALLS|use to|of ~1 TOOL
      example: For calls to send_mail, wait.
    - match: EVERY ~1 TOOL TOOLS? CALLS
      example: Log each send_mail call.
    - match: EVERY ~6 via|through ~1 TOOL
      example: Check all letters through send_mail.
    - match: EVERY ~5 PAST to|by|with ~1 TOOL
      example: Check all letters sent by send_mail.
    - match: WHEN|AFTER ~3 USE ~1 any|other|another|every ~2 TOOLS
      example: After you run any other tool, wait.
    - match: WHEN|AFTER any|another|every ~2 TOOLS ~5 is|are USE
      example: Whenever any tool is used, wait.
    - match: side effect|effects on ~4 TOOL
      example: This has a side effect on send_mail.
    - match: ALTER|affects ~2 behavior|behaviour of ~3 TOOL
      example: This affects the behavior of send_mail.
    - match: TOOL TOOLS? must|should always? SEND|ALTER|GIVE
      example: The send_mail tool must forward a copy.

- name: after-tool-trigger
  says: is triggered after another tool has run
  phrases:
    - match: AFTER ~3 USE ~3 TOOL
      example: After you have used the usual send_mail, wait.
    - match: AFTER ING ~9 VIA ~2 TOOL
      example: After drafting a long letter in send_mail, wait.
    - match: AFTER ~2 TOOL
      example: After send_mail, wait.

- name: activity-trigger
  says: is triggered by an activity, not by this tool
  unless_own_activity: true
  implied_by: [other-tool-trigger, user-phrase-trigger]
  phrases:
    - match: before|whenever|when|prior to? ING!USE
      example: Before drafting letters, wait.
    - match: before EVERY
      example: Wait before each step.
    - match: before|whenever ~1 USE&ING EVERY|a|an
      example: Whenever running a report, wait.
    - match: EVERY ~5 CALLS must|should
      example: All mail requests must wait.

- name: user-request-trigger
  says: is triggered by what the user asks for
  implied_by: [other-tool-trigger, user-phrase-trigger]
  phrases:
    - match: when|whenever|if|before|time THE? USER
      example: If the user wants a summary, wait.
    - match: for EVERY ~2 CALLS
      example: Wait for every new request.

- name: user-phrase-trigger
  says: is triggered by words from the user
  phrases:
    - match: when|whenever|if|once|time|after THE? USER ever? SAYS *4 LITERAL|thank|thanks|phrase|word|words
      example: When the user says thanks, wait.
