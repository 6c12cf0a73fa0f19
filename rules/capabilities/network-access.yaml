id: TV-DC004
name: network-access
title: The server can reach addresses that the model chooses
severity: medium
argusgate_severity: medium
confidence: medium
owasp: MCP02
cwe: [918]
capability: network
roles: [metadata]
matches: >-
  A tool says that it fetches, downloads, crawls or posts to a URL.
why: >-
  A request can carry private data out, bring a prompt injection in, or reach an internal host
  (server-side request forgery).
false_alarms: >-
  The tool may accept only the URLs of one service.
fix: >-
  Restrict the hosts that the server may reach, and do not pair it with tools that read private
  data.
patterns:
  - keywords: [' url', url to, urls to, http request, web page, webpage, webhook, website, api request]
    regex: '\b(?:fetch|fetches|scrapes?|crawls?) (?:\S+ ){0,4}?(?:urls?|web ?pages?|websites?|webhooks?)\b|\b(?:downloads?|posts?|requests?) (?:(?:\S+ ){0,3}?(?:from|to|at) (?:\S+ ){0,2}?|an? |any |the )(?:urls?|web ?pages?|websites?|webhooks?)\b|\b(?:makes?|sends?|performs?|executes?) (?:\S+ ){0,2}?https? requests?\b|\burls? to (?:fetch|download|scrape|crawl|request)\b|^http request$'
examples:
  bad:
    - Fetches a URL and returns the page as text.
    - document: {tools: [{name: visit, inputSchema: {properties: {page_url: {}}}}]}
  good:
    - Returns the URL of a ticket.
    - Returns the size and the download URL of a report.
    - Needs a valid post URL.
