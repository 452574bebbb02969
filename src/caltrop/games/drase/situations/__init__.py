"""Drase's situations. Each sets up records, and calls the rules that the table calls."""
