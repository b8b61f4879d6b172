"""An author's YAML, CSV or image into a checked example, and that into its runs."""
