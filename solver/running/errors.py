"""Kept apart, so that `nimsolve solve` starts without loading what runs programs."""


class CompileError(Exception):
    """Its text is what the compiler said."""
