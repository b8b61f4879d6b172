"""Arguments into calls, errors into messages."""
