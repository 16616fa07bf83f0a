"""One module for each command. Each has a `command`, and its file name is the command name."""
