"""`expert`: networks that were trained by self-play, and a search on top of them."""
