"""Rules over numbers, compiled to WebAssembly. Whatever this path cannot do is left to the Python search."""
