"""A match as a TOML file that a person can read and type. docs/records.md describes the format."""
