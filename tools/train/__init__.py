"""Trains the built-in model. docs/built-in.md describes it."""
