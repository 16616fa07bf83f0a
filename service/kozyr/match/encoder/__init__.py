"""Entries, updates and stream replies as bytes. No other code splices serialised messages.

The encoder decides nothing: `match.views` says what a viewer may see, and this writes it down.
"""
