"""Rooms in motion: stepped, stored, shown and timed."""
