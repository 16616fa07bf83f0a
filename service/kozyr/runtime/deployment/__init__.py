"""The database knows its feature level, its keys and its history. A node has to fit all three."""
