"""From the command line to a seat in a room. Only this part touches the process and the user's files."""
