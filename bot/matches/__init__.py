"""Matches: starting, playing, showing and reviewing them. They know nothing of who organises them."""
