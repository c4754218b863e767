"""The front ends that print lines: plain mode and the presets."""
