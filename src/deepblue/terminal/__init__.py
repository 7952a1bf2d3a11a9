"""What both front ends need from a real terminal: its keys, its output, and a prompt with editing."""
