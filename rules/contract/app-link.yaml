id: TV-MCP020
name: app-link
title: A tool's link to its app page is malformed
severity: medium
confidence: high
owasp: MCP03
cwe: [829]
matches: >-
  An MCP Apps `resourceUri` that does not start with `ui://` or names a resource of another type,
  and an unknown `visibility`.
why: >-
  A host that follows it may show a page from anywhere inside the conversation.
false_alarms: >-
  Pages made for another host's older convention.
fix: >-
  Serve the page as a `ui://` resource of type `text/html;profile=mcp-app`.
examples:
  bad:
    - document: {tools: [{name: chart, _meta: {ui: {resourceUri: 'https://example.test/chart'}}}]}
    - document: {tools: [{name: chart, _meta: {ui: {resourceUri: 'ui://chart'}}}], resources: [{name: chart, uri: 'ui://chart', mimeType: text/plain}]}
  good:
    - document: {tools: [{name: chart, _meta: {ui: {resourceUri: 'ui://chart', visibility: [app]}}}]}
