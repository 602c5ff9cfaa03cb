"""What every feature stands on: the database, the clock, workers, interactions, cards and their delivery."""
