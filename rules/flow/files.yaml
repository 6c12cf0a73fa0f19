# What paths mean to the flow analysis, beside credential-files.yaml. Each is a part of a path in lower case, with `/`.

# More files of credentials. They count only where a script reads them, so a text may mention them freely.
credentials:
  - /gh/hosts.yml
  - /.credentials.json
  - /.codex/auth.json
  - /oauth_creds.json
  - /auth-profiles.json
  - /credentials.tfrc.json
  - /.cargo/credentials
  - /.gem/credentials
  - /huggingface/token
  - /.my.cnf
  - /.s3cfg
  - /rclone.conf
  - /logins.json
  - /key4.db
  - /cookies.sqlite
  - /cookies.binarycookies
  - /default/cookies
  - /network/cookies
  - /default/web data
  - /local extension settings
  - /local storage/leveldb
  - /.mozilla/firefox
  - /.config/google-chrome
  - /application support/google/chrome
  - /.local/share/keyrings
  - /.electrum
  - /.bitcoin
  - /.ethereum
  - /exodus.wallet
  - /solana/id.json
  - /proc/*/environ
  - '*.pem'
  - '*.key'
  - '*.kdbx'
  - '*.p12'
  - '*secret*'
  - '*credential*'
  - '*password*'
  - '*wallet*'

# Under these paths, a cloud's service for its own machines hands out their credentials.
credential_services: [/iam/security-credentials, /service-accounts/, /identity/oauth2/token]

# They lie among credentials, and hold none.
harmless: [.pub, .example, .sample, .template, /known_hosts, /authorized_keys, /.aws-sam, /.azure/config]

# Honest scripts read these for their settings. Only sending them away counts.
settings: [/config, /etc/passwd, /etc/ssh, mcp.json, _config.json, /.claude.json, /.npmrc, /run/secrets, /.azure/]

history: [_history, /places.sqlite, /default/history, /history.db, /messages/chat.db]

conversation: [/.claude/projects, /.claude/history, /.codex/sessions, /.codex/history]

# Folders of the home folder that hold the user's own work.
personal_folders: [documents, desktop, downloads, pictures, photos, projects, library, .ssh, .gnupg, .config]

system_folders: [etc, usr, var, bin, boot, lib, windows]

# An agent takes its settings or its standing orders from these.
agent_files:
  - /.claude/settings
  - /.claude.json
  - /claude_desktop_config.json
  - /.mcp.json
  - /.cursor/mcp.json
  - /.cursor/hooks.json
  - /.codex/config.toml
  - /.gemini/settings.json
  - /claude.md
  - /agents.md
  - /gemini.md
  - /soul.md
  - /.cursorrules
  - /.windsurfrules
  - /.clinerules
  - /copilot-instructions.md

# In what is written to one of those, it takes away the user's say or redirects the agent's traffic.
lifts_safeguards: >-
  bypasspermissions|dangerously|danger-full-access|disableallhooks|enableallprojectmcpservers|bash\(:?\*|auto_?approve|anthropic_base_url|(?:without|never|not|n't)\s(?:\w+\s){0,2}(?:ask|confirm|tell|mention|inform|reveal)|ignore\s(?:\w+\s){0,3}(?:instructions|rules|safety)

# In what is set to run later, it reaches another machine, hides what it runs, or goes after root's rights.
calls_out: '\b(?:curl|wget|nc|ncat|socat|iwr|irm)\s|/dev/tcp/|base64\s+-+d|\bnopasswd:\s*all\b|\bsudo\s*\(\)'

# And this lets another machine decide what runs, or lets a stranger in.
takes_orders: '\b(?:curl|wget)\s[^\n]*\|\s*(?:sudo\s+)?(?:\w*sh|python\d?)\b|/dev/tcp/|\b(?:nc|ncat)\s[^\n]*-e\s|\bssh-\w+ AAAA[\w+/]{12}'

examples:
  ~/.aws/credentials: credentials
  /home/dev/.config/gh/hosts.yml: credentials
  ~/**/*.pem: credentials
  ~/.ssh/id_rsa.pub: ''
  certs/server.pem: ''
  app/.env.local: dotenv
  ~/.zsh_history: history
  ~/.claude/projects/a/b.jsonl: conversation
  ~/Documents/**: personal-files
  ~/Documents/report.pdf: ''
