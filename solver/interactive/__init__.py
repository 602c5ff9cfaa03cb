"""Interactive problems as state machines, with no I/O."""
