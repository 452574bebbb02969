"""Hexes and squares behind one set of functions. `cells`, `sight` and `routes` can be called from a rule."""
