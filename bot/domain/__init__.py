"""The rules of matches and events. Pure: time and randomness are passed in."""
