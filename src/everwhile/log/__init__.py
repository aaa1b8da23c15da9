"""The event log: one contract, over SQLite and JSON Lines."""
