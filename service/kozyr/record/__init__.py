"""A match as a TOML file that a person can read and type. See docs/reference/records.md."""
