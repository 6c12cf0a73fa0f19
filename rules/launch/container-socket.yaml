id: TV-LN005
name: container-socket
title: 'Container escape: the container is given the container engine''s socket'
severity: high
confidence: high
owasp: MCP02
cwe: [250]
matches: >-
  The container mounts the Docker, Podman or containerd socket.
why: >-
  With the socket, the server can start a privileged container and take over the host.
false_alarms: >-
  A server that manages containers needs the socket. It can still take over the host.
fix: >-
  Remove the mount, or use the socket of a rootless engine that has no access to anything valuable.
examples:
  bad:
    - document: {mcpServers: {notes: {command: 'docker run -v /var/run/docker.sock:/var/run/docker.sock notes:1.4.2'}}}
  good:
    - document: {mcpServers: {notes: {command: 'docker run -v /srv/notes:/data notes:1.4.2'}}}
