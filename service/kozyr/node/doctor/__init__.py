"""`kozyr doctor`: checks of a deployment, which only read."""
