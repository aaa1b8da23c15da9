"""The ways in. A door parses, calls the driver and renders; it knows no game."""
