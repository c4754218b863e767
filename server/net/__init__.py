"""From a TCP connection to a command, and the limits on the way."""
