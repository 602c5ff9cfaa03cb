"""Guess-the-number protocols and their judge, with no I/O."""
