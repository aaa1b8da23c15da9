"""Loading a world: its description, its rules and its vocabulary."""
