"""What everything else is written in: rules, notation, sentences, explanation steps and budgets."""
