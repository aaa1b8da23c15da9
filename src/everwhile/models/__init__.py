"""Language models: one small interface over every provider, with a ledger and a cap."""
