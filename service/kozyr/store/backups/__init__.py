"""Copying a whole database to a file, and back."""
