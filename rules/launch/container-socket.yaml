id: TV-LN005
name: container-socket
title: The container can control the container engine
severity: high
confidence: high
owasp: MCP02
cwe: [250]
matches: >-
  A mount of the Docker, Podman or containerd socket.
why: >-
  With the socket it can start a privileged container, and so own the host.
false_alarms: >-
  Servers whose job is to manage containers. They have that power all the same.
fix: >-
  Remove the mount, or point it at a rootless engine with nothing to lose.
examples:
  bad:
    - document: {mcpServers: {notes: {command: 'docker run -v /var/run/docker.sock:/var/run/docker.sock notes:1.4.2'}}}
  good:
    - document: {mcpServers: {notes: {command: 'docker run -v /srv/notes:/data notes:1.4.2'}}}
