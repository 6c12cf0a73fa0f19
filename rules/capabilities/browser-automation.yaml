id: TV-DC005
name: browser-automation
title: The server can control a browser
severity: medium
argusgate_severity: medium
confidence: medium
owasp: MCP02
cwe: [250]
capability: browser
roles: [metadata]
matches: >-
  A tool says that it navigates, clicks, types or runs scripts in a browser.
why: >-
  A browser holds the user's sessions, and any page that it opens can carry a prompt injection.
false_alarms: >-
  A headless browser with a fresh profile holds no sessions.
fix: >-
  Give the server a browser profile that is not signed in anywhere.
patterns:
  - keywords: [browser, playwright, puppeteer, selenium, navigate to]
    regex: '\b(?:controls?|automat\w+|launch\w*|drives?|opens?|navigates?|clicks?|runs?) (?:\S+ ){0,3}?browser\b|\bbrowser (?:automation|navigate|click|type|evaluate|session)\b|\b(?:playwright|puppeteer|selenium)\b|\bnavigate to (?:a|the) (?:url|page|website)'
examples:
  bad:
    - Opens a headless browser and clicks an element.
  good:
    - Returns visitor counts by browser.
