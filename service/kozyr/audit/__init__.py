"""Checking a match without trusting the server. docs/fairness.md says what that proves."""
