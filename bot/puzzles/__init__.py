"""`/puzzle`: a position a day."""
