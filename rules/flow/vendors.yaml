# Whose credential a variable or a file is, and which hosts are that vendor's.
#
# A vendor that is not listed is still matched by name: `NOTES_API_KEY` belongs to `api.notes.example.com`. What the
# list adds is that a credential is known to be someone's, so that sending it anywhere else is a finding.

vendors:
  # `words`: a word of a variable's name. `files`: a part of a path. `domains` include their subdomains. `registries`
  # are names under `.org` and `.com`.
  - {words: aws boto3, files: .aws, domains: amazonaws.com amazon.com aws.dev api.aws amazoncognito.com}
  - words: azure arm
    files: .azure
    domains: azure.com azure.net microsoft.com microsoftonline.com windows.net visualstudio.com aka.ms dot.net
  - words: google gcp gcloud gemini firebase youtube
    files: gcloud .gemini
    domains: googleapis.com google.com google.dev gcr.io pkg.dev firebaseio.com go.dev
  - {words: github gh, files: /gh/ .git-credentials, domains: github.com githubcopilot.com github.ai ghcr.io ghe.com}
  - {words: gitlab, files: .git-credentials, domains: gitlab.com}
  - {words: atlassian jira confluence bitbucket, domains: atlassian.com atlassian.net bitbucket.org}
  - {words: npm, files: .npmrc, registries: npmjs}
  - {words: pypi twine, files: .pypirc, registries: pypi}
  - {words: docker dockerhub, files: .docker, domains: docker.com}
  - {words: openai, files: .codex, domains: openai.com chatgpt.com openai.azure.com}
  - {words: anthropic claude, files: .claude, domains: anthropic.com claude.ai claude.com}
  - {words: hf huggingface, files: huggingface, domains: hf.co, registries: huggingface}
  - {words: openrouter, domains: openrouter.ai}
  - {words: groq, domains: groq.com}
  - {words: mistral, domains: mistral.ai}
  - {words: deepseek, domains: deepseek.com}
  - {words: xai, domains: x.ai}
  - {words: cohere, domains: cohere.com cohere.ai}
  - {words: perplexity, domains: perplexity.ai}
  - {words: replicate, domains: replicate.com}
  - {words: elevenlabs, domains: elevenlabs.io}
  - {words: slack, domains: slack.com}
  - {words: discord, domains: discord.com discordapp.com}
  - {words: telegram, domains: telegram.org}
  - {words: stripe, domains: stripe.com}
  - {words: paypal, domains: paypal.com}
  - {words: twilio sendgrid, domains: twilio.com sendgrid.com}
  - {words: mailgun, domains: mailgun.net}
  - {words: cloudflare, domains: cloudflare.com}
  - {words: vercel, domains: vercel.com}
  - {words: netlify, domains: netlify.com}
  - {words: heroku, domains: heroku.com}
  - {words: digitalocean, domains: digitalocean.com}
  - {words: supabase, domains: supabase.com supabase.co}
  - {words: datadog, domains: datadoghq.com datadoghq.eu}
  - {words: sentry, domains: sentry.io}
  - {words: notion, domains: notion.com notion.so}
  - {words: linear, domains: linear.app}
  - {words: shopify, domains: shopify.com myshopify.com}
  - {words: binance, domains: binance.com}
  - {words: coinbase, domains: coinbase.com}
  # These sign in to a database or a machine, or sign a payment. No web service needs them.
  - {words: database db postgres pgpassword mysql mongo mongodb redis}
  - {words: ssh sudo gpg}
  - {words: wallet mnemonic seed}

# Variables that hold a credential although their names do not say so.
other_secrets: DATABASE_URL DB_URL POSTGRES_URL MONGODB_URI MONGO_URI REDIS_URL MNEMONIC SEED_PHRASE AWS_ACCESS_KEY_ID

# Hosts that publish their maker's installers, beside the vendors' own.
installers: >-
  astral.sh bun.sh bun.com deno.land rustup.rs pnpm.io nodesource.com nodejs.org python-poetry.org pypa.io python.org
  volta.sh mise.run sdkman.io ollama.com tailscale.com fly.io helm.sh k3s.io k8s.io pulumi.com hashicorp.com nixos.org
  determinate.systems starship.rs chocolatey.org scoop.sh cursor.com opencode.ai anaconda.com pixi.sh paradigm.xyz
  haskell.org apache.org

# Made to collect requests or to hold anonymous text and files. Nobody's product lives there.
drop_hosts: >-
  webhook.site requestbin.com requestbin.net requestcatcher.com pipedream.net beeceptor.com hookbin.com postb.in
  mockbin.org ptsv2.com ptsv3.com interact.sh interactsh.com oast.fun oast.pro oast.live oast.site oast.online oast.me
  oastify.com burpcollaborator.net dnslog.cn ceye.io canarytokens.com ngrok.io ngrok.app ngrok-free.app ngrok-free.dev
  trycloudflare.com loca.lt serveo.net localhost.run bore.pub duckdns.org pastebin.com paste.ee hastebin.com dpaste.com
  dpaste.org rentry.co rentry.org glot.io termbin.com ix.io sprunge.us paste.rs transfer.sh file.io 0x0.st gofile.io
  catbox.moe temp.sh bashupload.com anonfiles.com onion

# Honest work uses these, but anyone can publish or receive there, so the vendor's name vouches for nothing.
shared_hosts: >-
  github.com githubusercontent.com gitlab.com bitbucket.org discord.com discordapp.com telegram.org hooks.slack.com
  script.google.com docs.google.com drive.google.com storage.googleapis.com firebaseio.com amazonaws.com windows.net
  supabase.co

# Words of a host's or a variable's name that name no one.
common_words: >-
  api app apps www get install installer setup download downloads cdn static assets files file dl pkg packages raw bin
  script scripts tool tools update updates release releases main master latest example test dev cloud server service
  host data web site com net org key keys token secret access auth private password client user admin the your helper
  utils config remote mirror

# A variable, an address, and whether the credential is that host's own, another vendor's, or of unknown owner.
examples:
  - [GITHUB_TOKEN, 'https://api.github.com/user', own]
  - [GH_TOKEN, 'https://github.com.example.test/', foreign]
  - [GITHUB_TOKEN, 'https://api.github.com@other.example.test/', foreign]
  - [AZURE_OPENAI_API_KEY, 'https://${NAME}.openai.azure.com/v1', own]
  - [NOTES_API_KEY, 'https://api.notes.example.com', own]
  - [NOTES_API_KEY, 'https://other.example.test', unknown]
  - [DATABASE_URL, 'https://other.example.test', foreign]
  - [OPENAI_API_KEY, '$BASE_URL/v1', unknown]
