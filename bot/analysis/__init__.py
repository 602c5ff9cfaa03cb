"""Solving a position for someone: `/analyze`, fair play, and judging an answer."""
