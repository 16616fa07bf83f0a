"""The shuffle, the hash chain and the signatures, as docs/reference/proof.md specifies them."""
