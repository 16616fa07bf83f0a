"""Handlers, sign-in, limits and errors, behind thin gRPC and HTTP adapters."""
