"""The rules of a room, which `step.py` applies."""
