# These two scan the whole repository: a catalog is judged with its config, a hook may name any file, and a deleted file is drift.
- id: toolvet
  name: toolvet
  description: Scan MCP configs, catalogs, skills, hooks and instructions. Builds toolvet with Cargo on first use
  entry: toolvet scan
  # Through pyproject.toml, since pre-commit's `rust` would ignore Cargo.lock.
  language: python
  pass_filenames: false
  always_run: true
- id: toolvet-system
  name: toolvet
  description: Scan MCP configs, catalogs, skills, hooks and instructions with the toolvet on the PATH
  entry: toolvet scan
  language: system
  pass_filenames: false
  always_run: true
# For a large repository. It does not see a deleted file, so keep a whole scan in CI.
- id: toolvet-changed
  name: toolvet
  description: Scan only the servers, skills and hooks that the staged files belong to, with the toolvet on the PATH
  entry: toolvet scan --changed
  language: system
  require_serial: true
