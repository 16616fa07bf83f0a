"""Entries, updates and stream replies as bytes.

The encoder decides nothing: `match.views` says what a viewer may see, and this writes it down.
"""
