"""Judge problems: reading input, answering it, checking output, and making and shrinking tests."""
