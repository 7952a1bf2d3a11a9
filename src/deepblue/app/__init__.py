"""The command line and the title screen."""
