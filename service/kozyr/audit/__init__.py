"""Checking a match without trusting the server. See docs/explanation/fairness.md."""
