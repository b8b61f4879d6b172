"""k-means and its kin: the fences `kmeans`, `choose-k` and `exercise`.

| To | See |
|---|---|
| check the keys | options, plan |
| compute | lloyd, with centers, distance, starts and restarts; then cost, optimum, silhouette |
| word | captions, worked, arithmetic, practice, problem |
| draw | steps, marks, regions, explore, painting |
| look values up | fields, export |
"""
