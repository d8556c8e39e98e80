"""The models. Each is one file here and one folder in sql/models."""
