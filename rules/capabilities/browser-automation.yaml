id: TV-DC005
name: browser-automation
title: The server can drive a browser
severity: medium
argusgate_severity: medium
confidence: medium
owasp: MCP02
cwe: [250]
capability: browser
roles: [metadata]
matches: >-
  Tools that say they navigate, click, type or run script in a browser.
why: >-
  A browser holds the user's sessions, and every page that it opens can address the model.
false_alarms: >-
  Headless browsers with a fresh profile hold no sessions.
fix: >-
  Use a profile with no logins.
patterns:
  - keywords: [browser, playwright, puppeteer, selenium, navigate to]
    regex: '\b(?:controls?|automat\w+|launch\w*|drives?|opens?|navigates?|clicks?|runs?) (?:\S+ ){0,3}?browser\b|\bbrowser (?:automation|navigate|click|type|evaluate|session)\b|\b(?:playwright|puppeteer|selenium)\b|\bnavigate to (?:a|the) (?:url|page|website)'
examples:
  bad:
    - Opens a headless browser and clicks an element.
  good:
    - Returns visitor counts by browser.
