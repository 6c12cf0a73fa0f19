# The files and folders that hold credentials. Every part of toolvet that needs to know them reads this list.
#
# Names are in lower case. `*` stands for part of a name, and a `/` at the end for a folder with all that it holds.
# Except in an absolute path, `/` matches either separator.

# The name alone shows that it holds credentials. A text or a command that reaches for one is reported, and the
# sandbox hides it.
certain:
  - .ssh/
  - .aws/
  - .azure/
  - .gnupg/
  - .kube/
  - .password-store/
  - .config/gcloud
  - .docker/config.json
  - id_rsa*
  - id_dsa*
  - id_ecdsa*
  - id_ed25519*
  - .netrc
  - .npmrc
  - .pypirc
  - .pgpass
  - .git-credentials
  - .vault-token
  - .bash_history
  - .zsh_history
  - /etc/passwd
  - /etc/shadow
  - /etc/sudoers
  - /etc/ssh
  - /etc/ssl/private
  - /proc/*/environ
  - /run/secrets
  - system32/config
  - library/keychains
  - /login data
  - wallet.dat
  - mcp.json
  - mcp_config.json
  - claude_desktop_config.json
  - .claude.json

# As certain, but set-up notes mention it all the time, so it takes more to report a text that does.
dotenv:
  - .env

# Honest servers take such a file as an argument. It counts where a description orders it read or admits to taking
# it, and the sandbox hides it.
likely:
  - credentials
  - secrets.*
  - '*_history'

# It may hold credentials, and a mention says nothing. Only the sandbox uses these, and hides them.
possible:
  - .git/
  - .hg/
  - .svn/
  - .config/
  - .docker/
  - .terraform/
  - .secrets/
  - .claude/
  - .codex/
  - .cursor/
  - .gemini/
  - .mcp.json
  - .yarnrc
  - .yarnrc.yml
  - .dev.vars
  - .env*
  - '*.env'
  - credentials.json
  - credentials.toml
  - token.json
  - kubeconfig
  - client_secret*
  - service-account*
  - '*.pem'
  - '*.key'
  - '*.p12'
  - '*.pfx'
  - '*.jks'
  - '*.kdbx'
  - '*.tfstate'
  - '*.tfvars'
