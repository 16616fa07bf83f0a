"""One server: its settings, keys and telemetry, and the wiring that puts it together."""
