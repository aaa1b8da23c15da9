"""What runs inside the sandbox, beside the sdk. It needs the standard library only."""
