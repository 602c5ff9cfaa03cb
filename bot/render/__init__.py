"""State to cards and pictures, with no I/O."""
