"""Old matches, in files outside the database. docs/guides/archive.md has the format."""
