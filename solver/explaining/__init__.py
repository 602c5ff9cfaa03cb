"""Analyses of positions and surveys of games, as data and as plain text."""
