"""Drase's rules, one event to a function. Ask a rule's `..._refusal` first: the rule itself does not check.

A round is `start_round` for everyone, each side's turn closed by `end_turn` for its creatures, and `end_round`.
"""
