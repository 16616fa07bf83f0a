"""Suspensions, erasures and blocks, and what follows from them at the tables."""
