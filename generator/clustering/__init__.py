"""Arrays into immutable traces. Knows nothing of files, text or HTML."""
