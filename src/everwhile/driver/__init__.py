"""A running world: its gate, commits, accounts, feed and limits."""
