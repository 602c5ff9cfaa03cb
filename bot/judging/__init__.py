"""`/solve`, `/tests` and `/check`."""
