id: TV-LN004
name: privileged-container
title: The container is not isolated from its host
severity: high
confidence: high
owasp: MCP02
cwe: [250]
matches: >-
  `--privileged`, `--pid=host`, `--userns=host`, and `--cap-add` with `ALL`, `SYS_ADMIN` or
  `SYS_MODULE`.
why: >-
  The server is in effect root on the host, while the config suggests that it is contained.
false_alarms: >-
  Browsers whose own sandbox asks for `SYS_ADMIN`.
fix: >-
  Drop the option, or grant the one narrow capability that the server needs.
examples:
  bad:
    - document: {mcpServers: {notes: {command: 'docker run --privileged -i notes:1.4.2'}}}
  good:
    - document: {mcpServers: {notes: {command: 'docker run --cap-drop ALL -i notes:1.4.2'}}}
