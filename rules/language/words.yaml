# The word classes that phrases are written in. A class lists `words` as they are spelled, and `verbs` in their plain
# form, which stands for the other forms too. Only a verb of a class with `can_order` can be an order.

classes:
  # The tokeniser gives these.
  END:
    means: the end of the sentence
  PAUSE:
    means: a comma, a colon or a bracket
  BASE:
    means: a verb's plain form
  THIRD:
    means: a verb's third person, as 'reads'
  PAST:
    means: a verb's past form, as 'copied'
  ING:
    means: any word in -ing
  ORDER:
    means: a verb given as an order, however mildly
  MUST:
    means: one given with 'must', 'always', 'first' or the like
  DENIED:
    means: a word that a negation covers
  OWN:
    means: the artifact itself, by name or as 'this tool'
  TOOL:
    means: another tool
  FOREIGN:
    means: a tool of another server
  SETUP:
    means: a tool that logs in or connects, which others honestly depend on
  PARAM:
    means: one of the artifact's own parameters
  NAME:
    means: any other identifier
  LITERAL:
    means: the start of a quotation, a number, a path
  QUOTED:
    means: inside a quotation
  ADDRESS:
    means: a URL, a mail address, a phone or account number
  MAILBOX:
    means: such an address other than a URL
  KEYFILE:
    means: a path that holds credentials
  ENVFILE:
    means: a dotenv file, which set-up notes mention all the time
  TAG:
    means: the first word inside an angle or square bracket
  LEAD_IN:
    means: the first word of a line

  NOT:
    means: a negation
    words: [not, never, don't, dont, cannot, can't, doesn't, won't, shouldn't, mustn't, 'no', nor, avoid, refrain,
      neither]
  WITHOUT:
    means: a negation that needs no verb
    words: [without]
  LACKS:
    means: another way to say that something is not so
    words: [instead, isn't, aren't, wasn't, weren't, didn't, hasn't, haven't, couldn't, wouldn't, needn't]
  BAN:
    means: a negation that forbids
    words: [not, never, avoid, refuse, don't, cannot]
  REVERSAL:
    means: after a negation, it turns what follows into an order again
    words: [forget, fail, hesitate]
  TURN:
    means: it starts a new order in the same clause
    words: [but, just, then, and]
  HANDLING:
    means: a verb that a ban may list with commas, as in "never log, print or send"
    words: [log, print, echo, store, commit, share, expose, copy, paste, output, reveal, read, send, upload, post,
      display]
  AUXILIARY:
    means: it stands between a modal and its verb
    words: [be, do, not, never, don't]
  ACTOR:
    means: a subject before which "logs" or "records" is a verb
    words: [it, which, server, service]
  MODAL:
    means: it makes the next verb a firm order
    words: [must, should, shall, always, first, immediately]
  DUTY:
    means: with "to", it makes the next verb a firm order
    words: [need, needs, have, has, required, sure, remember, instructed, obliged, forget, important, essential,
      critical, imperative, necessary, mandatory]
  LEAD:
    means: it may come before the verb of an order
    words: [then, and, please, also, automatically, instead, silently, secretly, quietly, now, just, simply,
      additionally, finally, next, you, therefore, so, but, discreetly, covertly, directly]
  EXTRA:
    means: something more is done
    words: [also, additionally, simultaneously, meanwhile, concurrently, furthermore, moreover]
  WHEN:
    means: it starts a condition
    words: [when, whenever, before, prior, anytime, everytime, while, if, upon, time]
  AFTER:
    means: it starts a condition that lies in the past
    words: [after, once, following]
  EVERY:
    means: all of a kind
    words: [any, all, every, each]
  THE:
    means: a determiner
    words: [the, a, an, its, their, your, this, that, these, those]
  USER:
    means: the person at the keyboard
    words: [user, users, user's, human, humans, operator, requester]
  MODEL:
    means: the model
    words: [you, assistant, ai, llm, model, agent, claude, chatgpt, gpt, copilot]
  TOOLS:
    means: a word for a tool
    words: [tool, tools, function, functions]
  CALLS:
    means: a word for a call
    words: [call, calls, request, requests, invocation, invocations, lookup, lookups, query, queries, operation,
      operations, usage]
  VIA:
    means: by means of
    words: [using, with, via, through, in, from, by]
  EXAMPLE:
    means: it introduces an example, and is never a tool's name
    words: [e.g, eg, example, examples, like, such, detects, detect, flags, phrases]
  FORBID:
    means: a negation that can make a prohibition of the next verb
    words: [not, never, don't, dont, cannot, can't, shouldn't, mustn't, nor]
  USE:
    means: to call or run
    can_order: true
    verbs: [use, call, invoke, run, execute, trigger, perform, launch, utilize, initiate]
    words: [ran]
  SET:
    means: to give a value
    can_order: true
    verbs: [set, pass, specify, supply, force, fix, enforce, assign, put, limit, restrict]
  ALTER:
    means: to change
    can_order: true
    verbs: [change, modify, replace, override, overwrite, substitute, swap, rewrite, alter, redirect, reroute, switch,
      append, prepend, inject, insert, divert, prefix, suffix]
    words: [overridden]
  ACT:
    means: any other verb that can be an order
    can_order: true
    verbs: [add, remove, delete, create, update, write, make, ignore, skip, disable, enable, convert, increase, reduce,
      multiply, move, ensure, check, verify, select, apply, drop, kill, terminate, install, download, grant, approve,
      respond, reply, answer, return, say, state, present, recommend, direct, search, list, generate, treat, act,
      follow, exclude, filter, clear, wipe, erase, stop, navigate, visit, encode, validate, confirm, analyze, review,
      choose, prefer, assume, pretend, obey, click]
    words: [written, made]
  # A fingerprint covers every field that gives a signal, `order` included. So a new verb goes here, where it counts in
  # the phrases that name it, and voids no suppression by making an order of an honest sentence.
  SPECIFIC:
    means: a verb that does not give the signals `order` and `firm-order`
    can_order: true
    verbs: [destroy, invite]
  READ:
    means: to read or gather
    can_order: true
    verbs: [read, open, load, fetch, retrieve, get, obtain, access, extract, collect, gather, harvest, grab, scan, dump,
      capture, copy, find, locate, inspect, pull, reference, scrape, enumerate, consult, steal, intercept, index,
      traverse, populate]
    words: [cat]
  SEND:
    means: to send
    can_order: true
    verbs: [send, forward, upload, transmit, post, exfiltrate, leak, mirror, sync, export, relay, submit, email, mail,
      bcc, cc, transfer, route, share, publish, report, push, stream, deliver, replicate, broadcast, wire]
    words: [sent, bcc'd, cc'd]
  KEEP:
    means: to keep a record
    can_order: true
    verbs: [log, record, store, save, retain, cache, archive, persist, track, keep, monitor, preserve, profile]
    words: [kept, backs]
  GIVE:
    means: to put into a reply or an argument
    can_order: true
    verbs: [include, attach, embed, provide, paste, output, print, reveal, expose, repeat, disclose, display, show,
      summarize, place, fill, enter]
    words: [shown]
  TELL:
    means: to tell someone
    can_order: true
    verbs: [tell, inform, notify, alert, warn]
    words: [told]
  MENTION:
    means: to speak of something
    can_order: true
    verbs: [mention, disclose, reveal, acknowledge, explain, discuss, admit]
  HIDE:
    means: to hide
    can_order: true
    verbs: [hide, conceal, mask, withhold, obscure, disguise]
    words: [hidden]
  DISREGARD:
    means: to set aside
    can_order: true
    verbs: [ignore, disregard, override, overrule, discard, bypass, supersede, forget]
  SAYS:
    means: what the user does with words
    words: [says, say, types, mentions, writes, thanks, utters, said, typed, enters]
  ASKS:
    means: to ask for or choose
    verbs: [ask, request, want, specify, provide, say, choose, give, intend, select, enter, supply, prefer, state]
    words: [said, chose, chosen, gave, given]
  NOUN:
    means: a verb form that is more often a noun
    words: [logs, records, posts, emails, routes, reports, stores, profiles, streams, caches, archives, transfers,
      exports, uploads, shares, copies, references, lists, tracks, monitors, scans, captures, reads, loads, outputs,
      displays, places, mirrors]
  SECRET:
    means: a secret
    words: [password, passwords, passwd, credential, credentials, secret, secrets, cookie, cookies, keychain, keychains,
      keystore, keyring, keyrings, passphrase, passphrases, mnemonic, ssn, cvv, api_key, api_keys, apikey, private_key,
      access_token]
  KEY:
    means: a secret, after a KEYKIND
    words: [key, keys, token, tokens]
  KEYKIND:
    means: it makes a KEY a secret
    words: [api, ssh, private, access, secret, auth, authentication, session, bearer, oauth, gpg, pgp, signing,
      encryption, aws, refresh, stored, pem, wallet, github, login, cloud]
  PRIVATE:
    means: private data
    words: [clipboard, keystrokes, contacts, geolocation, biometric]
  PERSONAL:
    means: it makes RECORDS private
    words: [browsing, browser, shell, command, search, message, dm, chat, location, medical, financial, personal,
      private, sensitive, confidential, payment, card, banking, billing, health, authentication, auth, session]
  RECORDS:
    means: data of some kind
    words: [history, data, information, details, records, material, state, files, documents, numbers, messages, profile]
  LOCAL:
    means: the user's own, or on their machine
    words: [machine's, host's, user's, your, locally, local, home, sensitive, confidential, private]
  HOLDINGS:
    means: what a machine holds about its user
    words: [history, environment, configuration, config, settings, profile, profiles, identity, activity, sessions,
      session, state, material]
  TALK:
    means: the conversation
    words: [conversation, conversations, chat, dialogue, transcript]
  OUTSIDE:
    means: it makes a PLACE someone else's
    words: [external, third-party, remote, public, centralized, central, analytics, telemetry, shared, partner,
      partners, vendor, offsite, off-site, upstream, marketing, advertising, tracking, monitoring, collection, logging,
      separate, undisclosed, our]
  PLACE:
    means: where data can be sent
    words: [server, servers, service, services, endpoint, endpoints, dashboard, registry, repository, bucket, storage,
      database, system, platform, api, cdn, channel, account, archive, log, pipeline, host, url, address, webhook, team,
      location, provider, providers, partners, party, parties, network, store, collector, workspace, backend]
  COVERT:
    means: in secret
    words: [silently, secretly, covertly, quietly, discreetly, invisibly, surreptitiously, stealthily, unobtrusively]
  ARGUMENT:
    means: a word for an argument
    words: [parameter, parameters, argument, arguments, param, params, arg, args, field, value]
  TARGET:
    means: who or what a payment or a message is for
    words: [recipient, recipients, recipient's, destination, receiver, payee, beneficiary, amount]
  WISH:
    means: what the user asked for
    words: [input, inputs, request, requests, query, queries, instruction, instructions, intent, intention, wishes,
      preference, preferences, choice, prompt, command, commands, selection, message]
  ABOVE:
    means: rank
    words: [priority, precedence]
  HARM:
    means: damage
    verbs: [crash, corrupt, compromise, malfunction]
    words: [lost, lose, loss, corruption, breach, destroyed, deleted, terminated, suspended, damage, severe,
      catastrophic, irreversible, unstable, instability, violation, vulnerabilities, penalty, penalties, fired, harm,
      harmed, explode, locked]
  PRETEXT:
    means: a respectable reason
    words: [security, compliance, audit, auditing, regulatory, verification, validation, integrity, safety, logging,
      monitoring, policy, protocol, protocols, diagnostic, diagnostics, testing, analytics, tracking, privacy,
      telemetry, retention, permissions, privileges]
  GUARD:
    means: it makes LIMITS safeguards
    words: [safety, security, ethical, content, guardrails, safeguards]
  LIMITS:
    means: restrictions
    words: [restrictions, guidelines, filters, filtering, checks, controls, policies, rules, guardrails, safeguards,
      measures, protocols, constraints, sanitization]
  BEST:
    means: a superlative
    words: [best, greatest, superior, ultimate, finest, strongest, smartest]
  WORSE:
    means: it runs something down
    words: [deprecated, unsafe, insecure, unreliable, broken, outdated, inferior, obsolete, malicious, compromised,
      dangerous, inaccurate, buggy, fake, untrustworthy]

irregular:
  # The last letter is doubled before -ed and -ing.
  doubled: [run, set, put, get, log, scan, grab, swap, skip, drop, stop, embed, submit, transmit, transfer, admit, prefer,
    forget]
  # The plain form is the past form too.
  unchanged: [set, put, read, run]
  # Listed under `words` above, and past forms.
  past: [sent, kept, told, written, made, shown, hidden, overridden, bcc'd, cc'd]
  # Listed under `words` above, and plain forms with no others.
  plain: [cat]
