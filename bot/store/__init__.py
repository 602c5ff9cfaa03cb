"""All SQL. Functions take the open `Session` of a transaction or a read."""
