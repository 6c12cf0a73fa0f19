version: "1.0"
defaults: {fail_on: medium}
rules:
  suppressions:
    - {fingerprint: 0cefc3b1af05570648c9bb398a1fd87d7a6286bf54d09cca8dcfb83fb7cfbfb5, reason: secret-argument}
    - {fingerprint: 5c7a25346ef1c5ed40b32dd7e36e4fb4c4aa60fc92f862c88f3733d4f610085b, reason: shell-execution}
