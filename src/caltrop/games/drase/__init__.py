"""Drase: water, traps, field works and siege weapons."""
