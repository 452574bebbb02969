"""Games in play: commands, the journal, undo, and what each side may see."""
