"""Disremembered: a city where experience fades, and so does whoever stops acting."""
