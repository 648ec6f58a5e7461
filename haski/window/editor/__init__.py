"""The editor for the text of programs and maps."""
