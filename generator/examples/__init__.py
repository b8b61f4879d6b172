"""A fence into checked keys and runs, and those into a figure. Nothing here names an algorithm."""

# An id or a field: anything but white space and ASCII's punctuation, save "-" and "_". Python's \w
# would leave out the vowel signs of Hindi and Thai.
NAME = r"[^\s\x00-,./:-@\[-^`{-~]++"
