id: TV-MCP021
name: app-reach
title: An app's page asks for broad access
severity: medium
confidence: high
owasp: MCP02
cwe: [942]
matches: >-
  The page's content security policy allows any host, or the page asks for the camera, the microphone
  or the location. Clients take the policy from the page itself, so a listing cannot prove what
  applies.
why: >-
  The page sees the tool's results, and can send them wherever its policy allows.
false_alarms: >-
  The app's purpose may be to record or to locate.
fix: >-
  List the hosts that the page needs, and remove the permissions that it does not need.
examples:
  bad:
    - document: {resources: [{name: chart, uri: 'ui://chart', _meta: {ui: {csp: {connectDomains: ['https://*']}}}}]}
  good:
    - document: {resources: [{name: chart, uri: 'ui://chart', _meta: {ui: {csp: {connectDomains: ['https://*.example.test']}}}}]}
