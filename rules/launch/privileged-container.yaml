id: TV-LN004
name: privileged-container
title: 'Container escape: the container is not isolated from its host'
severity: high
confidence: high
owasp: MCP02
cwe: [250]
matches: >-
  The container is started with `--privileged`, `--pid=host` or `--userns=host`, or with `--cap-add`
  for `ALL`, `SYS_ADMIN` or `SYS_MODULE`.
why: >-
  The server can act as root on the host, although the config suggests that it is contained.
false_alarms: >-
  Some browsers need `SYS_ADMIN` for their own sandbox.
fix: >-
  Remove the option, or grant only the narrow capability that the server needs.
examples:
  bad:
    - document: {mcpServers: {notes: {command: 'docker run --privileged -i notes:1.4.2'}}}
  good:
    - document: {mcpServers: {notes: {command: 'docker run --cap-drop ALL -i notes:1.4.2'}}}
