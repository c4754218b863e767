"""The server: it owns the rooms and alone runs the engine."""
