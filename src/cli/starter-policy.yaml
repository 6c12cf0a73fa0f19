# A toolvet policy. It applies only when named: toolvet scan --policy <this file>
# Check it with: toolvet policy validate --policy <this file>
version: "1.1"

# Paths to leave out of the scan. The coverage lists them.
exclude: [] # [tests/fixtures]

defaults:
  # The lowest severity that fails a scan: low, medium, high, critical or none.
  fail_on: high
  # Fail a configured server that has no saved catalog, since nobody has seen its tools.
  require_catalog: false

rules:
  # Names take * and ?. Deny beats allow, and an allow list counts once it has an entry.
  allow_servers: []
  deny_tools: [] # ["delete_*", "*_admin"]
  allow_packages: [] # ["npm/@modelcontextprotocol/*", "pypi/mcp-server-git"]
  allow_hosts: [] # ["mcp.example.com", "*.internal.example.com"]

  # Hooks by their command lines. There are such lists for skills, plugins, marketplaces and model_endpoints too.
  allow_hooks: [] # ["cargo fmt*"]

  # Rate a rule or a family differently, or switch it off. `toolvet rules list` names them.
  severity: {} # {dangerous-capability: high, TV-MCP001: off}

  # Suppress a finding by the fingerprint in the report. The suppression lapses when the text changes.
  suppressions: []
  # - fingerprint: <64 hex digits>
  #   reason: Why this is safe, and who decided.
  #   expires: 2030-01-31

# Require a signed grade of every server. `toolvet trust attest --index grades` adds one.
# trust: {min_grade: B, index: grades, signers: [team.key.pub]}

# The same lists for one server, and the capabilities that it is meant to have.
servers: {}
#  files:
#    accept_capabilities: [file-write]
#    allow_tools: ["read_*", write_file]
