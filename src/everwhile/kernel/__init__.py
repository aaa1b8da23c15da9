"""State as a fold of events, and the rules that add to them. No I/O, no clock, no dice."""
