"""Processes for the engine's slow work, which must never run on the event loop."""
