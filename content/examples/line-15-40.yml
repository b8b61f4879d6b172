title: Starting from 15 and 40
points: [6, 12, 18, 24, 30, 42, 48]
start: [15, 40]
