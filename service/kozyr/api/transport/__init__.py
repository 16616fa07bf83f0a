"""gRPC, Connect and the HTTP port. Each hands its calls to `api.admission`."""
