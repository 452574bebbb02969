"""Answers about a situation: referee it once, or give its odds."""
