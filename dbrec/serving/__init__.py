"""Answering questions from a loaded database."""
