id: TV-LN006
name: broad-folder
title: The server is given the root or a home folder
severity: high
confidence: medium
owasp: MCP02
cwe: [552]
matches: >-
  The root of a file system or a whole home folder as a bare argument, a mount, or the value of an
  option or variable that names allowed folders.
why: >-
  That includes keys, cloud credentials and browser sessions.
false_alarms: >-
  A lone `/` that is a URL prefix.
fix: >-
  Serve the project's folder and no more.
examples:
  bad:
    - document: {mcpServers: {files: {command: npx, args: [files-mcp@1.4.2, /Users/dev]}}}
    - document: {mcpServers: {files: {command: 'docker run -v /:/host files:1.4.2'}}}
    - document: {mcpServers: {files: {command: files, env: {ALLOWED_DIRS: 'D:\work,C:\'}}}}
  good:
    - document: {mcpServers: {files: {command: npx, args: [files-mcp@1.4.2, /Users/dev/project, --base-url, /], env: {HOME: /home/dev}}}}
