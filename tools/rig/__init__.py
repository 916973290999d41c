"""Builds small WebLLM model libraries for tests. See docs/internals/rig.md."""
