"""Steps and their panels into frames, stills, HTML and text. Nothing here knows an algorithm.

A `Step` holds panels. Each kind of panel draws all its steps as trees of `Node`, and `Tracks`
joins those into one scene with what changes in it. `film_of` does that for a whole `Show`.
"""
