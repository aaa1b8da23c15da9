"""Everwhile: a persistent world engine."""
