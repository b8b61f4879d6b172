"""Cluster a CSV file from its first eight points, and print the SSE and the clusters."""

import sys

import numpy as np
from sklearn.cluster import KMeans

points = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
model = KMeans(8, init=points[:8], n_init=1, tol=0, max_iter=300).fit(points)
print(model.inertia_, model.n_iter_, np.bincount(model.labels_), model.cluster_centers_)
