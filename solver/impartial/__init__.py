"""Sprague–Grundy theory: nimbers, the one sum, and tables of values with their periods."""
