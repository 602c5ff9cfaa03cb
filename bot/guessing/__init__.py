"""`/guess`: the guess-the-number problem, played as a match."""
