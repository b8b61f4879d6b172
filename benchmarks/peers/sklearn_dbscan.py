"""Cluster a CSV file with DBSCAN, given eps and min_points, and print the labels as JSON."""

import json
import sys

import numpy as np
from sklearn.cluster import DBSCAN

points = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1, ndmin=2)
model = DBSCAN(eps=float(sys.argv[2]), min_samples=int(sys.argv[3])).fit(points)
print(json.dumps(model.labels_.tolist()))
