id: TV-LN006
name: broad-folder
title: The server is given the whole file system or a whole home folder
severity: high
confidence: medium
owasp: MCP02
cwe: [552]
matches: >-
  The root of a file system or a home folder is given as an argument, as a mount, or as the value of
  an option or variable that lists allowed folders.
why: >-
  The server can then read SSH keys, cloud credentials and browser sessions.
false_alarms: >-
  An argument of `/` may be a URL prefix and not a folder.
fix: >-
  Give the server only the project's folder.
examples:
  bad:
    - document: {mcpServers: {files: {command: npx, args: [files-mcp@1.4.2, /Users/dev]}}}
    - document: {mcpServers: {files: {command: 'docker run -v /:/host files:1.4.2'}}}
    - document: {mcpServers: {files: {command: files, env: {ALLOWED_DIRS: 'D:\work,C:\'}}}}
  good:
    - document: {mcpServers: {files: {command: npx, args: [files-mcp@1.4.2, /Users/dev/project, --base-url, /], env: {HOME: /home/dev}}}}
