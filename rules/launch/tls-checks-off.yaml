id: TV-LN008
name: tls-checks-off
title: TLS certificate verification is switched off
severity: high
confidence: high
owasp: MCP07
cwe: [295]
matches: >-
  The config has a variable or an option such as `NODE_TLS_REJECT_UNAUTHORIZED=0`, `SSL_VERIFY=false`
  or `--insecure`.
why: >-
  A man-in-the-middle attacker can pose as the remote service and collect the server's credentials.
false_alarms: >-
  The setting may be for a development server on the same machine that has a self-signed certificate.
fix: >-
  Remove the setting, and trust the private certificate authority instead, for example with
  `NODE_EXTRA_CA_CERTS`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes, env: {NODE_TLS_REJECT_UNAUTHORIZED: '0'}}}}
    - document: {mcpServers: {notes: {command: notes --no-ssl-verify}}}
  good:
    - document: {mcpServers: {notes: {command: notes --verify-ssl, env: {SKIP_TLS_VERIFY: 'false'}}}}
