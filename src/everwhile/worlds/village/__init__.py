"""Tarry, a frontier village whose residents and players live under the same rules."""
