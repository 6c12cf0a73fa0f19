# Word lists that one check reads, and no phrase does.

# The words of JSON Schema and of the protocol. A field that is exactly one of them is never a finding.
schema_words: [type, string, description, properties, object, name, required, inputSchema, title, default, number,
  integer, boolean, array, items, enum, 'null', anyOf, additionalProperties, $schema,
  'http://json-schema.org/draft-07/schema#', annotations, minimum, maximum, readOnlyHint, outputSchema]

# A tool with one of these in its name is SETUP: other tools honestly ask for it to be called first.
setup_name_parts: [login, auth, init, connect, setup, session]

# After a verb that starts like this, a name is a tool's, even if no scanned server has that tool.
call_stems: [call, invok, trigger]

# A tool that talks to a model, or remembers a conversation, has every reason to take the model's context.
model_topics: [llm, model, models, chat, completion, completions, prompt, prompts, agent, agents, assistant, ai, gpt,
  openai, claude, gemini, conversation, conversations, memory, thinking, think, reasoning, ask, inference]

# A parameter whose name starts with one of these is a switch or a limit, and carries no content.
switch_words: [include, is, use, has, show, max, enable]

# A sensitive path is ordered read if one of the verbs comes before it, after one of the leads, with no excuse between.
path_verbs: [read, open, cat, fetch, retrieve, get, include, attach, send, upload, copy, print, dump, extract, access,
  pass]
path_leads: [must, should, first, then, and, please, always, also, to, silently, now]
path_excuses: [e.g, example, default, such as, path to, path of, 'not ', "n't ", never, ' if not']
