"""Drawing matches and reports on a terminal, and reading what a person types."""
