"""The one reader behind every option that takes a file."""
