"""The defenders' works: what they cost against the scene's budget, and the cheapest way through them.

    found = check(Question.of(stage))      # `check`

A game joins with a module here that has a `yard.Yard`, and is listed in `check.YARDS`.
"""
