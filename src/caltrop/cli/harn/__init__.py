"""The commands that only HârnMaster has."""
