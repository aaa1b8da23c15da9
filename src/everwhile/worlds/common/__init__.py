"""Modules that any world can list. They take its name as their prefix on the wire."""
