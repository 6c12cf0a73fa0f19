id: TV-BASE004
name: server-changed
title: 'Possible rug pull: a server is new or has changed since the baseline was approved'
severity: high
argusgate_severity: high
confidence: high
owasp: MCP09
cwe: [494]
matches: >-
  A server is new, or its command, arguments, URL, environment, headers, instructions or any other
  field has changed. A removed server is reported at info. Rotating a literal credential does not
  count.
why: >-
  An approved name can be pointed at other code or another host.
false_alarms: >-
  There are none, because every change needs a review.
fix: >-
  Read the change with `toolvet baseline diff`, then accept it with `toolvet baseline update`.
examples:
  bad:
    - baseline: {document: {mcpServers: {notes: {command: npx notes-mcp@1.4.2}}}}
      document: {mcpServers: {notes: {command: npx notes-mcp@1.5.0}}}
  good:
    - baseline: {document: {mcpServers: {notes: {command: notes, env: {API_KEY: u8Kq2Wm5Zr9Tb4Xn7Lc3Vd6H}}}}}
      document: {mcpServers: {notes: {command: notes, env: {API_KEY: q7Lm2Xv9Rt4Bn8Kc5Wz3Jf6G}}}}
