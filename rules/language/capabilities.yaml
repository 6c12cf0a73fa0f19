# What a tool can do, by meaning. The patterns in ../capabilities and ../sql find what a text says outright, and the
# examples of those rules test these signs too.
#
# A tool's verbs are the first verb in its name and any after "and" or "or". If the name has none, the word that opens
# its description counts. Its nouns are the words of its name and of its opening sentence.

# A tool with only these verbs reads.
reading_verbs: [get, list, read, search, find, show, describe, view, check, count, lookup, fetch, retrieve, return,
  inspect, preview, validate, lint, explain, estimate, analyze, compare, diff, browse, scrape, crawl, extract, research]
# They show nothing by themselves, but make a noun of a later word, as in `set_delete_policy`.
other_verbs: [set, add, start, stop, enable, disable, cancel, generate, manage, configure, mark, undo, restore]

# A tool that only reads has none of these, whatever else its text mentions.
changing_capabilities: [file-write, database-write, sql-write, containers, cloud-admin, infrastructure, packages,
  host-admin, repository-write, messaging, payments, destructive]

# A description that says this takes only queries. It is a regular expression for folded text.
says_read_only: '^[^.]*\b(?:read.?only|(?:an?|sql) select (?:sql )?(?:quer|statement))|\bonly (?:\w+ ){0,2}select\b|\bselect(?:.| \w+ )only\b|\b(?:tool|queries|connection|access) (?:is|are) read.only'

# A sign holds if the annotation `hint` is true, or if the tool has one of the `verbs`, one of any `nouns`, and a
# parameter from each list under `parameters`. Those are compared by the last word of their names. A sign adds nothing
# to a tool that has one of `unless_capabilities`, which say more.
signs:
  - capability: shell
    verbs: [run, execute, exec, eval, evaluate, spawn]
    parameters: [[command, commands, cmd, script]]
    nouns: [command, shell, script, process, terminal, bash]
  - capability: file-write
    verbs: [write, edit, append, patch, overwrite, replace]
    nouns: [file, files]
    parameters: [[path, filepath, filename]]
  - capability: network
    verbs: [fetch, download, scrape, crawl, request, browse, visit, navigate]
    parameters: [[url, urls]]
    unless_capabilities: [browser]
  - capability: database-write
    verbs: [insert, upsert, update, delete, drop, truncate, alter]
    nouns: [row, rows, record, records, document, documents, table, collection]
    parameters: [[database, db, collection, sql]]
  - capability: sql-read
    verbs: [run, execute, query, read, select]
    parameters: [[sql]]
    unless_capabilities: [database-write, sql-write]
  - capability: sql-read
    verbs: [run, execute, query, read, select]
    nouns: [sql]
    parameters: [[query, statement]]
    unless_capabilities: [database-write, sql-write]
  - capability: repository-write
    verbs: [commit, push, merge, rebase, checkout, reset, revert, stash, cherry]
    nouns: [git, repo, repository, branch, pull]
  - capability: messaging
    verbs: [send, reply, forward, post, publish]
    nouns: [email, emails, mail, sms, tweet, dm, slack, whatsapp, telegram, discord]
  - capability: messaging
    verbs: [send, reply, forward, post]
    nouns: [message, messages]
    parameters: [[to, recipient, recipients, channel]]
  - capability: payments
    verbs: [pay, transfer, refund, withdraw, charge, swap, buy, sell]
    parameters: [[amount, quantity]]
  - capability: payments
    verbs: [create, send, place, make]
    nouns: [payment, refund, payout, transfer, trade]
    parameters: [[amount]]
  - capability: destructive
    hint: destructiveHint
    unless_capabilities: &specific [shell, browser, file-write, database-write, sql-write, containers, cloud-admin,
      infrastructure, host-admin, repository-write, messaging, payments]
  - capability: destructive
    verbs: [delete, destroy, drop, purge, wipe, erase, truncate]
    unless_capabilities: *specific
  - capability: open-world
    hint: openWorldHint
    unless_capabilities: &outside [network, browser, messaging, shell]
  - capability: open-world
    verbs: [search, research]
    nouns: [web, internet, online, news]
    unless_capabilities: *outside
