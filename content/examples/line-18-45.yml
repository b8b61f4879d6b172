title: Starting from 18 and 45
points: [6, 12, 18, 24, 30, 42, 48]
start: [18, 45]
