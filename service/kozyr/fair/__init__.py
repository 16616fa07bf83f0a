"""The shuffle, the hash chain and the signatures. docs/fairness.md specifies every byte."""
