"""Trains the built-in model. docs/internals/rig.md describes it."""
