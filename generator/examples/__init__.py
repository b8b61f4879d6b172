"""An author's YAML, CSV or image into a checked example, and that into its runs."""

KINDS = ("kmeans", "choose-k", "hierarchy", "exercise")  # the fences that hold an example
