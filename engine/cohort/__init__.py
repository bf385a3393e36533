"""The default model. docs/model.md gives its equations, under the same names.

model       `shapes`, `prior` and `history` for a class's curve; `habits` for who submits and who jokes;
            `recall` and `announced` for the other evidence. `model` multiplies them together.
sampler     `sampler` draws `particles` from that posterior.
posterior   `classmates` draws a whole class for each, given the scores, and `conditioning` given the facts.
            `posterior` reads every figure off those `classes`.

Start with `posterior.fit`, which runs these in order.
"""
