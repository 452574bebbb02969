"""Many runs of a scene.

    question = Question.of(stage, {"tactic": "reckless"})     # `question`; from `table.stage` or `stage_of(scene)`
    found = forecast(question, seed, watch=show)              # `sampling`; `show` gets each `Forecast` on the way
    cases = compare(with_and_without(question, "stakes"), seed)
    story = replay(question, seed, found.run("worst"))        # `replay`
    odds = Trials(question).odds(works, seed, 200)            # `trials`, for a search over layouts

A game joins through `contract`. RuneQuest and Drase give the figures in `raid.CHANCES` and `raid.AMOUNTS`.
"""
