"""The `kozyr` command line."""
