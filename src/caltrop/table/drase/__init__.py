"""Drase on a map. `ground`, `moving`, `routing`, `rounds`, `works` and `siege` are rules, and compile."""
