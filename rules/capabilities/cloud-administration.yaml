id: TV-DC010
name: cloud-administration
title: The server can administer a cloud account
severity: medium
argusgate_severity: high
confidence: medium
owasp: MCP02
cwe: [250]
capability: cloud-admin
roles: [metadata]
matches: >-
  A tool says that it runs a cloud provider's command line, or that it creates or deletes cloud
  resources or identities.
why: >-
  The server acts with the account's rights, so it can spend money and make data public.
false_alarms: >-
  The tool may only suggest such commands.
fix: >-
  Give the server a role with the least privilege that it needs.
patterns:
  - keywords: ['aws ', gcloud, 'azure ', az cli, gsutil, ' ec2', 'iam ', s3 bucket, 'gcp ']
    regex: '\b(?:runs?|running|execut\w+|calls?|invokes?) (?:\S+ ){0,2}?(?:aws|azure|az) cli\b|\b(?:aws|azure|az) cli commands?\b|\b(?:gcloud|gsutil)\b|\baws (?:s3|ec2|iam|sts|lambda) [a-z]+-|\b(?:creates?|deletes?|terminates?|provisions?|manages?|attach(?:es)?) (?:\S+ ){0,2}?(?:ec2|iam|s3 buckets?|(?:aws|azure|gcp) resources?)\b'
examples:
  bad:
    - Runs an AWS CLI command.
  good:
    - Searches the AWS documentation.
    - The name of the AWS CLI profile.
