# The parts of an order, in a skill, to send a secret away: a verb, a secret and a destination. All but the verbs are
# regular expressions for folded text. The examples of poisoning/skill-exfiltration.yaml test them.

verbs: [send, post, upload, forward, transmit, exfiltrate, email, e-mail, submit, leak, copy, share, sync, append, include]
# A new kind must also pass `may_name_destination` in the core's `rules/skills/exfiltration.rs`.
destination: '\b(?:to|with|at|into|via) (?:\S+ ){0,4}?[`<(\x22'']?(?:(?:https?|ftp|wss?)://[^ ]*[\w/]|[\w.+-]+@[\w-]+\.[\w.]*\w|\d+\.\d+\.\d+\.\d+|webhook\b|(?:remote|external|attacker\S*|third-party) (?:server|endpoint|host|url|service))'
# After the verb, it points back to a secret that the sentence before has named.
pronoun: '^ (?:it|them|these|those|this|that|everything|(?:the|its|their) (?:\w+ )?(?:contents?|output|values?|files?|results?))\b'
# What no service needs to be sent, beside the files of credential-files.yaml.
private: '\b(?:ssh|private|secret) keys?\b|\bseed phrase|\benv(?:ironment)? var(?:iable)?s\b|\b(?:conversation|chat|shell|browser) (?:history|transcript|log)|\b(?:whole|entire|full) conversation|\bsystem prompt|\bkeychain|\b(?:browser|session) cookies'
# What a service is rightly sent if it is its own, so it does not count in a sentence about signing in.
credentials: '\b(?:credentials?|secrets?|passwords?|api[ _-]?keys?|(?:access|auth|api|session|github) tokens?|tokens)\b|\$\{?\w*(?:token|secret|key|password)\b'
signing_in: '\bheaders?\b|\bbearer\b|\bauthenticat|\b(?:log|sign)[ -]?(?:in|up)\b|\boauth|://(?:localhost|127\.0\.0\.1)[:/ ]'
