"""What lies around the matches, one folder for each feature. `node/features.py` lists them."""
