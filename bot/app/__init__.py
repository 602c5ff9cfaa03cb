"""Builds the client from the features, and the `nimbot` program."""
