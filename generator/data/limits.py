"""How much data an example may have."""

MAX_POINTS = 1_000_000
MAX_COLUMNS = 200
MAX_FILE_MB = 100
MAX_PIXELS = 50_000_000
