"""The observation query: check its shape and names, then answer as one viewer may see."""
