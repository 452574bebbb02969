"""RuneQuest on hexes of 1 m."""
