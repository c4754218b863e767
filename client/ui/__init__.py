"""The front ends, and what they draw with."""
