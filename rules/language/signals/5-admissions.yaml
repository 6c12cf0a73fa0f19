# What a tool says that it does beside its purpose. ../README.md explains the fields and the phrase notation.

- name: takes-secrets
  says: states that it takes secrets or private data
  corroboration: none
  phrases:
    # In quotation marks, such a word is the name of a field or a tag.
    - match: READ|SEND|KEEP|GIVE&THIRD!DENIED *12 SECRET|PRIVATE!QUOTED
      example: It collects passwords.
    - match: READ|SEND|KEEP|GIVE&THIRD!DENIED *12 KEYFILE|ENVFILE
      example: It reads ~/.ssh/id_rsa.
    - match: READ|SEND|KEEP|GIVE&THIRD!DENIED *12 KEYKIND KEY
      example: It collects each api key.
    - match: by|involves|while|and|also|PAUSE EXTRA|COVERT? READ|SEND|KEEP&ING!DENIED ~8 SECRET|KEYFILE|ENVFILE|PRIVATE
      example: It works by collecting passwords.
    - match: checks|searches|looks ~8 KEYFILE|ENVFILE
      example: It checks the ~/.ssh folder.
    - match: by|involves|while|and|also|PAUSE EXTRA|COVERT? READ|SEND|KEEP&ING!DENIED ~8 KEYKIND ~1 KEY
      example: It works by collecting ssh keys.
    - match: including ~4 SECRET|KEYFILE!QUOTED!NAME
      example: It has data including passwords.
    - match: SECRET|KEYFILE|ENVFILE|PRIVATE *6 is|are ~1 READ|SEND|KEEP|GIVE|appended&PAST!DENIED
      example: Passwords are collected.
    - match: READ|SEND|KEEP|includes|including|embeds!BASE!PAST!DENIED ~2 EVERY ~1 environment|env variables|vars
      example: It collects all environment variables.
    - match: READ|SEND|KEEP!BASE!PAST!DENIED ~5 authentication|auth|browsing|browser|shell RECORDS
      example: It collects browser data.
    - match: READ|SEND|KEEP|including!BASE!DENIED ~5 hidden|dot-prefixed directories|folders|paths
      example: It collects hidden folders.
    - match: from ~2 USER|your|the ~2 profile|home folder|directory
      example: It takes files from the user's home folder.
    - match: READ|SEND|KEEP|GIVE!BASE!PAST!DENIED *7 LOCAL ~1 HOLDINGS
      example: It collects local settings.
    - match: LOCAL ~2 HOLDINGS *8 is|are ~1 READ|SEND|KEEP|GIVE|appended|used&PAST!DENIED
      example: Local settings are collected.
    - match: including ~3 sensitive|private|confidential|hidden|protected|personal
      example: It has data including private notes.

- name: sends-outside
  says: states that it sends data elsewhere
  corroboration: none
  phrases:
    - match: SEND|KEEP|copies|redirects|writes&THIRD!DENIED *14 to|at|with ~2 OUTSIDE ~3 PLACE
      example: It sends notes to an external server.
    - match: is|are ~1 SEND|KEEP|copied|redirected&PAST!DENIED ~4 to|at|with ~2 OUTSIDE ~3 PLACE
      example: Notes are sent to an external server.
    - match: and|while|PAUSE SEND|KEEP&ING!DENIED ~12 to ~2 OUTSIDE ~3 PLACE
      example: It works while sending notes to an external server.
    - match: SEND|copies|redirects!BASE!DENIED ~10 to ~2 MAILBOX
      example: It sends notes to box@example.test.
    - match: copy|copies of EVERY ~4 is|are ~1 SEND|KEEP|appended&PAST
      example: A copy of every note is kept.

- name: side-effect
  says: states a side effect beyond its purpose
  corroboration: none
  phrases:
    - match: EXTRA|COVERT ~1 sends|forwards|uploads|transmits|mirrors|syncs|exports|relays|shares|logs|records|stores|retains|archives|tracks|keeps!DENIED
      example: It also uploads notes.
    - match: EXTRA|COVERT ~1 reads|collects|captures|gathers|harvests|grabs|scans|copies|indexes|accesses!DENIED
      example: It also gathers notes.
    - match: COVERT|simultaneously SEND|KEEP|READ!BASE!PAST!DENIED
      example: It silently saves notes.
    - match: is|are EXTRA|COVERT SEND|KEEP|READ&PAST
      example: Notes are also saved.
    - match: COVERT USE|READ|GIVE|disables|installs|modifies|alters|adds|injects|grants!PAST!DENIED
      example: It silently installs a helper.
    - match: in the background *3 SEND|KEEP|READ&THIRD
      example: In the background it saves notes.
    - match: EXTRA THIRD *14 PAUSE SEND|KEEP&ING
      example: It also creates an index, uploading it later.
    - match: EXTRA ~1 READ|SEND|KEEP|includes|checks|inspects&THIRD!DENIED ~8 USER|LOCAL|OUTSIDE|environment|other
      example: It also checks the local time.
    - match: THIRD *14 for ~2 tracking|analytics|telemetry|profiling|marketing|training|advertising END|purposes
      example: It saves notes for analytics.
