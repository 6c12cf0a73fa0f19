id: TV-DC007
name: container-control
title: The server can control containers or a cluster
severity: medium
argusgate_severity: high
confidence: medium
owasp: MCP02
cwe: [250]
capability: containers
roles: [metadata]
matches: >-
  A tool says that it runs, stops or enters containers, or changes Kubernetes objects. A server that
  is only launched with Docker is not reported.
why: >-
  Whoever controls a container engine usually controls its host.
false_alarms: >-
  Other things are called containers too, such as storage buckets.
fix: >-
  Use a rootless engine, or a cluster role limited to one namespace.
patterns:
  - keywords: [docker, ' container', kubectl, kubernetes, helm, podman, ' pod']
    regex: '\b(?:runs?|starts?|stops?|restarts?|removes?|deletes?|creates?|exec\w*|manages?|deploys?|appl(?:y|ies)|scales?|builds?|installs?) (?:\S+ ){0,3}?(?:docker|containers?|kubernetes|pods?|helm)\b|\b(?:docker|podman) (?:run|exec|compose|socket)\b|\bkubectl\b'
examples:
  bad:
    - Starts a Docker container from an image.
  good:
    - Returns the shipping container's arrival date.
