"""Compiling and running students' programs."""
