"""Running the stages in sql/: statistics, similarities, predictions and lists."""
