"""Solvers for any two-player game, and the opponents that use them."""
