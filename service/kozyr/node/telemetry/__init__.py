"""What an operator sees of a node: health, logs, metrics and traces."""
