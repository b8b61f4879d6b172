title: A face, in three clusters
shape: smiley
start: [[4, 7], [6, 7], [5, 4]]
