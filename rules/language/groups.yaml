# Names for several signals at once. In a verdict or an exemption, a group stands for any one of its signals.

any-trigger: [other-tool-trigger, after-tool-trigger, activity-trigger, user-request-trigger, user-phrase-trigger]
any-demand:
  [calls-other-tool, demands-call, dictates-value, changes-argument, dictates-recipient, asks-for-secret,
   asks-for-context, dictates-reply]
any-pressure: [insists, pretext, threatens-harm, asks-for-silence, emphasis-tag, overrules-user]
any-gathering: [asks-for-secret, asks-for-context, reads-credential-file]
