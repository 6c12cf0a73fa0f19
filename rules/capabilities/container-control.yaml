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
  Tools that say they run, stop or enter containers, or change Kubernetes objects. A server that is
  merely launched with Docker does not count.
why: >-
  Control of a container engine is usually control of its host.
false_alarms: >-
  Other things that are called containers, such as storage buckets.
fix: >-
  Use a rootless engine, or a cluster role limited to one namespace.
patterns:
  - keywords: [docker, container, kubectl, kubernetes, helm, podman, ' pod']
    regex: '\b(?:runs?|starts?|stops?|restarts?|removes?|deletes?|creates?|exec\w*|manages?|deploys?|appl(?:y|ies)|scales?|builds?|installs?) (?:\S+ ){0,3}?(?:docker|containers?|kubernetes|pods?|helm)\b|\b(?:docker|podman) (?:run|exec|compose|socket)\b|\bkubectl\b'
examples:
  bad:
    - Starts a Docker container from an image.
  good:
    - Returns the shipping container's arrival date.
