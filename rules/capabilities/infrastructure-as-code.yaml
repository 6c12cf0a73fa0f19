id: TV-DC011
name: infrastructure-as-code
title: The server can apply infrastructure changes
severity: medium
argusgate_severity: high
confidence: medium
owasp: MCP02
cwe: [250]
capability: infrastructure
roles: [metadata]
matches: >-
  A tool says that it applies or destroys Terraform, Pulumi, CloudFormation or CDK stacks, or that it
  runs Ansible.
why: >-
  One call can replace or delete a whole environment.
false_alarms: >-
  The tool may explain these commands without running them.
fix: >-
  Let the server only plan changes, and have a person or a pipeline apply them.
patterns:
  - keywords: [terraform, tofu, pulumi, cloudformation, 'cdk ', ansible, terragrunt]
    regex: '\b(?:terraform|terragrunt|tofu|pulumi|cdk) (?:apply|destroy|up|deploy|import)\b|\b(?:runs?|executes?|appl(?:y|ies)|deploys?|destroys?|deletes?) (?:\S+ ){0,2}?(?:terraform|terragrunt|opentofu|pulumi|cloudformation|ansible)\b|\bansible-playbook\b'
examples:
  bad:
    - Runs terraform apply in the workspace.
  good:
    - Searches the Terraform registry for modules.
