shape: blobs
n: 90
k: 3
