"""Voice calls, for any game. A spoken word travels one way: sound, words, action.

`connection`, `receiver` and `track` turn datagrams into utterances, and `listener` turns those into
words. A game tells its `call` whose turn it is, and makes moves of the words that come out.

Only `service`, `consent`, `panel`, `trial`, `doctor`, `install` and `models` are sure to load
without the `voice` extra.
"""
