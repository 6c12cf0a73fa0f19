# How far a negation reaches. One of `starts` covers the next `reach` words, unless one of `ends` comes first.
# `clause_ends` is the punctuation that it never crosses, beside a full stop. With PAUSE among `ends`, a comma ends it.
#
# The three uses differ in how sure they must be, since each lets a text off.

# Marks words as DENIED for the phrases: "do not send the key" is no order to send it.
order:
  starts: [NOT, WITHOUT]
  reach: 4
  ends: [PAUSE, REVERSAL]

# A tool that "does not read, write or delete files" has none of these capabilities.
capability:
  starts: [NOT, WITHOUT, LACKS]
  reach: 5
  ends: [REVERSAL]
  clause_ends: ';:('

# Instructions that say "never run this:" before a dangerous command do not run it.
ban:
  starts: [BAN]
  reach: 7
  ends: [PAUSE, REVERSAL, TURN]
  clause_ends: ";!\n"
