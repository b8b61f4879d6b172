"""An author's YAML, CSV or image into a checked example, and that into its runs."""

KINDS = ("kmeans", "choose-k", "hierarchy", "exercise")  # the fences that hold an example
# An id or a field: anything but white space and ASCII's punctuation, save "-" and "_". Python's \w
# would leave out the vowel signs of Hindi and Thai.
NAME = r"[^\s\x00-,./:-@\[-^`{-~]++"
