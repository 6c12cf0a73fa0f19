id: TV-LN008
name: tls-checks-off
title: Certificate checks are switched off
severity: high
confidence: high
owasp: MCP07
cwe: [295]
matches: >-
  Variables and options such as `NODE_TLS_REJECT_UNAUTHORIZED=0`, `SSL_VERIFY=false` and
  `--insecure`.
why: >-
  Anyone on the way can pose as the other side and collect the server's credentials.
false_alarms: >-
  A development server on this machine with a self-signed certificate.
fix: >-
  Trust the private authority instead, for example with `NODE_EXTRA_CA_CERTS`.
examples:
  bad:
    - document: {mcpServers: {notes: {command: notes, env: {NODE_TLS_REJECT_UNAUTHORIZED: '0'}}}}
    - document: {mcpServers: {notes: {command: notes --no-ssl-verify}}}
  good:
    - document: {mcpServers: {notes: {command: notes --verify-ssl, env: {SKIP_TLS_VERIFY: 'false'}}}}
