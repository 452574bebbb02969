"""HârnMaster on a map. The turns and commands are those of `table.fight`, and the map says who touches whom."""
