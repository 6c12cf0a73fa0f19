# Credentials that give themselves away by their first characters.
#
#   kind         the kind of secret, which decides the rule; `other-vendor` for a service with no rule of its own
#   prefixes     as they are written, case included
#   punctuation  what the rest may hold beside letters and digits
#   min_length   of the rest
#   body         how the rest is told from ordinary words (`TokenBody` in src/token_shapes.rs); `random` by default
#   example      a made-up rest, which the tests try after each prefix

- kind: github
  prefixes: [ghp_, gho_, ghu_, ghs_, ghr_, github_pat_]
  punctuation: _
  min_length: 20
  body: not-words
  example: Zq8Lm2Vx7Rk4Tn9Wb3Yc

- kind: gitlab
  prefixes: [glpat-, gldt-, glrt-, glptt-]
  punctuation: _-.
  min_length: 18
  body: not-words
  example: Zq8Lm2Vx-Rk4Tn9Wb3

- kind: aws-key-id
  prefixes: [AKIA, ASIA]
  min_length: 16
  body: capitals
  example: ZQ7LM2VX6RK4TN5W

- kind: sk-key
  prefixes: [sk-]
  punctuation: _-
  min_length: 20
  body: random-word
  example: Zq8Lm2Vx7Rk4Tn9Wb3Yc

- kind: slack
  prefixes: [xoxb-, xoxp-, xoxa-, xoxc-, xoxd-, xoxr-, xoxs-, xapp-]
  punctuation: -%
  min_length: 16
  body: not-words
  example: 4821-Zq8Lm2Vx7Rk

- kind: npm
  prefixes: [npm_]
  min_length: 30
  example: Zq8Lm2Vx7Rk4Tn9Wb3Yc6Hd1Jf5Pg0

- kind: pypi
  prefixes: [pypi-]
  punctuation: _-
  min_length: 32
  example: Zq8Lm2Vx7Rk4Tn9Wb3Yc6Hd1Jf5Pg0Su

- kind: google
  prefixes: [AIza, GOCSPX-, ya29.]
  punctuation: _-
  min_length: 24
  example: Zq8Lm2Vx7Rk4Tn9Wb3Yc6Hd1

- kind: other-vendor
  prefixes: [sk_live_, rk_live_, whsec_, hf_, ntn_, sbp_, lin_api_, gsk_, dop_v1_, shpat_, pplx-, xai-]
  min_length: 24
  example: Zq8Lm2Vx7Rk4Tn9Wb3Yc6Hd1

- kind: other-vendor
  prefixes: [figd_, tvly-, ATATT, sntrys_, sntryu_, dckr_pat_, glsa_, sb_secret_]
  punctuation: _-=
  min_length: 24
  example: Zq8Lm2Vx7Rk4Tn9Wb3Yc6Hd1

- kind: jwt
  prefixes: [eyJ]
  punctuation: _-.
  min_length: 30
  body: jwt
  example: hbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.Zq8Lm2Vx7Rk4Tn9W
