"""The `kozyr` command line, and the wiring of the server."""
