"""Time, materials and prerequisites for works and traps, and who does what. Start at `plan.plan`."""
