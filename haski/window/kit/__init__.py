"""What every screen is built from: the shell, widgets, dialogs, the board panel and the transport bar."""
