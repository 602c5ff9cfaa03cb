"""`/describe` and `/claim`: a problem in the student's own lines, and guesses about it."""
