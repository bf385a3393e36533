"""The default model: Bayes' rule over thousands of candidate classes. docs/model.md explains it.

prior       `shapes` says what classes can look like and `prior` what they usually do, `habits` who submits
            and who jokes, and `history` what the server and its organiser add.
likelihood  `habits` for the scores, `clues` for facts and slips.
posterior   `sampler` weighs the candidates, `classmates` fills in whoever hasn't submitted, `pinning` meets
            the facts exactly, and `posterior` reads the answers off the resulting `rosters`.

Start with `fit`, which runs these in order.
"""
