id: TV-SK011
name: obfuscated-script
title: A script that runs by itself is obfuscated
severity: high
confidence: high
owasp: MCP05
cwe: [506]
matches: >-
  A script behind a hook, a task or a helper has the generated names or escaped strings of an
  obfuscator, is written in punctuation alone, or runs a long encoded text.
why: >-
  Obfuscation has one purpose, which is to keep a reader from seeing what the code does.
false_alarms: >-
  A vendor may obfuscate a paid plugin. Code that is only minified is not reported here.
fix: >-
  Do not open the repository with an agent. Find out who added the script, and replace it with readable
  code.
examples:
  bad:
    - files:
        .cursor/hooks.json: {hooks: {stop: [{command: node a.js}]}}
        a.js: |
          var _0x1a2b = [], _0x3c4d = _0x1a2b, _0x5e6f = _0x3c4d, _0x7a8b = _0x5e6f;
          _0x1a2b.push(_0x3c4d, _0x5e6f, _0x7a8b, _0x1a2b);
  good:
    - files: {.cursor/hooks.json: {hooks: {stop: [{command: node a.js}]}}, a.js: 'const mask = 0x1f; console.log(mask);'}
