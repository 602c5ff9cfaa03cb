"""The language in which a user describes a game or a problem."""
