"""Fit a mixture to a CSV file from its first eight points, and print the log-likelihood first."""

import sys

import numpy as np
from sklearn.mixture import GaussianMixture

points = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
nearest = ((points[:, None] - points[:8]) ** 2).sum(axis=2).argmin(axis=1)
groups = [points[nearest == at] for at in range(8)]
ridge = 1e-6 * np.eye(points.shape[1])
model = GaussianMixture(
    8,
    tol=1e-8,
    max_iter=500,
    init_params="random_from_data",  # unused, and the cheapest
    weights_init=[len(group) / len(points) for group in groups],
    means_init=[group.mean(axis=0) for group in groups],
    precisions_init=[np.linalg.inv(np.cov(group.T, bias=True) + ridge) for group in groups],
).fit(points)
sizes = np.bincount(model.predict(points))
print(model.score(points) * len(points), model.n_iter_, sizes, model.weights_, model.means_)
