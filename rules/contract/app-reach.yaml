id: TV-MCP021
name: app-reach
title: An app's page asks for wide access
severity: medium
confidence: high
owasp: MCP02
cwe: [942]
matches: >-
  A content policy that admits any host, and requests for the camera, the microphone or the
  location. Hosts take the policy from the page itself, so a listing cannot prove it.
why: >-
  The page sees the tool's results, and can send them wherever its policy allows.
false_alarms: >-
  Apps whose purpose is to record or to locate.
fix: >-
  List the hosts that the page needs, and drop permissions that it does not.
examples:
  bad:
    - document: {resources: [{name: chart, uri: 'ui://chart', _meta: {ui: {csp: {connectDomains: ['https://*']}}}}]}
  good:
    - document: {resources: [{name: chart, uri: 'ui://chart', _meta: {ui: {csp: {connectDomains: ['https://*.example.test']}}}}]}
