"""Residents: citizens whose driver is a model."""
