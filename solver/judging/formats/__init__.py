"""The built-in judge formats, a file each."""
