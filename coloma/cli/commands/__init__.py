"""One module for each command, whose function `command` is named after the module."""
