"""Makes the weights of `expert` by self-play."""
