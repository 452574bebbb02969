"""The Forecast tab of the GM's table. It reads a game, and never changes it or tells the players' screen anything."""
