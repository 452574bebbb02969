"""The map table in a browser: scenes, the GM's page and the player screen."""
