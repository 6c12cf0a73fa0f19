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
  Tools that say they install packages or dependencies, or that quote an install command.
why: >-
  Installing a package runs its author's code.
false_alarms: >-
  Descriptions that tell the user how to install something.
fix: >-
  Keep per-call approval on, and pin what may be installed.
patterns:
  - keywords: [install, yarn add, pnpm add, cargo add]
    regex: '\b(?:npm|pnpm|pip3?|pipx|apt|apt-get|brew|gem|cargo|conda|yum|dnf) install\b|\b(?:yarn|pnpm|cargo) add\b|\binstalls? (?:\S+ ){0,2}?(?:packages?|dependenc(?:y|ies))\b'
examples:
  bad:
    - Installs an npm package into the project.
  good:
    - Lists the packages that are installed.
