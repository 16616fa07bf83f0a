"""The handlers, with one module or package for each service of `kozyr.v1`."""
