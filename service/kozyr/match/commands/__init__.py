"""Deciding each command: who may give it, and which events it causes."""
