title: Four objects
points: {A: [1, 1], B: [2, 1], C: [4, 3], D: [5, 4]}
start: [A, B]
