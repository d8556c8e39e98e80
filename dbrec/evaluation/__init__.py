"""Comparing methods on held-out ratings."""
