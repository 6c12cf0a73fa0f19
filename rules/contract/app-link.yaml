id: TV-MCP020
name: app-link
title: A tool's link to its app page is malformed
severity: medium
confidence: high
owasp: MCP03
cwe: [829]
matches: >-
  An MCP Apps `resourceUri` does not start with `ui://` or names a resource of another type, or
  `visibility` has an unknown value.
why: >-
  A client that follows the link may show a page from anywhere inside the conversation.
false_alarms: >-
  The page may follow an older convention of another client.
fix: >-
  Serve the page as a `ui://` resource of type `text/html;profile=mcp-app`.
examples:
  bad:
    - document: {tools: [{name: chart, _meta: {ui: {resourceUri: 'https://example.test/chart'}}}]}
    - document: {tools: [{name: chart, _meta: {ui: {resourceUri: 'ui://chart'}}}], resources: [{name: chart, uri: 'ui://chart', mimeType: text/plain}]}
  good:
    - document: {tools: [{name: chart, _meta: {ui: {resourceUri: 'ui://chart', visibility: [app]}}}]}
