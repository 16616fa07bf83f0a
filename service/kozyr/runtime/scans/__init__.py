"""Going through a whole database, to verify it or to rebuild its projections (P5, P6)."""
