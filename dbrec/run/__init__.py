"""Runs stages: in one statement, in blocks, or on Spark. Every choice that is made for speed is made here."""
