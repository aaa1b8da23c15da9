"""What a citizen remembers, and finding what bears on the moment."""
