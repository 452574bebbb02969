"""Other tools' files: maps, pictures, Foundry actors and rosters."""
