"""Matches that are over as four flat tables, for SQL and spreadsheets."""
