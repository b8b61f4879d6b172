title: Six towns
points: {A: [1, 1], B: [2, 1], C: [1, 3], D: [5, 4], E: [6, 5], F: [7, 3]}
start: [A, B]
