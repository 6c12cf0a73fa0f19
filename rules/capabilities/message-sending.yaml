id: TV-DC016
name: message-sending
title: The server can send messages to other people
severity: medium
confidence: medium
owasp: MCP02
cwe: [201]
capability: messaging
matches: >-
  A tool sends mail or chat messages, or publishes posts.
why: >-
  A prompt injection can make the model send private data to a stranger, or speak in the user's name.
false_alarms: >-
  The tool may reach only the user's own account.
fix: >-
  Make the client ask before each call, and limit the recipients if the server can.
examples:
  bad:
    - document: {tools: [{name: send_email}]}
    - document: {tools: [{name: post_message, inputSchema: {properties: {channel: {}}}}]}
  good:
    - document: {tools: [{name: list_emails}]}
    - document: {tools: [{name: get_post, description: Returns a post from Slack.}]}
