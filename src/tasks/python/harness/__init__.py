"""Runs an answer against its tests, inside the sandbox. run.ts calls `main.run`."""
