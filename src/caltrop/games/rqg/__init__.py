"""Caltrops and stakes for RuneQuest: Roleplaying in Glorantha."""
