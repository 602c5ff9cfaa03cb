"""`/learn`: the course."""
