"""The database file and everything that writes to it."""
