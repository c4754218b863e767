"""The terminal client. It draws states and holds no rules."""
