"""The ssh gateway: an ordinary client of a server, which runs the same front ends for guests with nothing installed."""
