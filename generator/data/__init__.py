"""A CSV file, inline points, a shape or a picture into `Data`. Nothing here draws."""
