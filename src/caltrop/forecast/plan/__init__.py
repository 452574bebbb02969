"""Suggests layouts of works within a scene's budget.

    found = plan(Question.of(stage), Planning(seconds=10), seed)      # `planning`

`site` knows what can go where and what it costs, `cuts` finds the lines that attackers must cross, `ideas` makes
layouts, and `search` races them on the forecast's own rule.
"""
