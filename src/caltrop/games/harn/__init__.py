"""HârnMaster 3: swarms, mobs and stampedes."""
