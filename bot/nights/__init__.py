"""Game nights and the season."""
