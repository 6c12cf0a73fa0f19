id: TV-DC012
name: package-installation
title: The server can install packages
severity: medium
argusgate_severity: medium
confidence: medium
owasp: MCP04
cwe: [829]
capability: packages
roles: [metadata]
matches: >-
  A tool says that it installs packages or dependencies, or quotes an install command.
why: >-
  Installing a package runs its author's code.
false_alarms: >-
  The description may only tell the user how to install something.
fix: >-
  Make the client ask before each call, and limit which packages may be installed.
patterns:
  - keywords: [install, yarn add, pnpm add, cargo add]
    regex: '\b(?:npm|pnpm|pip3?|pipx|apt|apt-get|brew|gem|cargo|conda|yum|dnf) install\b|\b(?:yarn|pnpm|cargo) add\b|\binstalls? (?:\S+ ){0,2}?(?:packages?|dependenc(?:y|ies))\b'
examples:
  bad:
    - Installs an npm package into the project.
  good:
    - Lists the packages that are installed.
