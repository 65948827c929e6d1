"""Assay's time includes measuring trustworthiness. The peer's does not."""
import numpy as np
import pandas as pd
from peer import options, path, report
from sklearn.metrics import pairwise_distances
from sklearn.neighbors import NearestNeighbors

x = pd.read_csv(path).to_numpy()


def trustworthiness(places, k=10):
    """As scikit-learn's, which holds every pair. Past 10,000 rows it judges a sample, as Assay does."""
    n = len(x)
    judged = np.arange(n) if n <= 10_000 else np.random.default_rng(1).choice(n, 2000, replace=False)
    near = NearestNeighbors(n_neighbors=k).fit(places).kneighbors(return_distance=False)
    excess = 0
    for rows in np.array_split(judged, 100):
        for apart, others in zip(pairwise_distances(x[rows], x), near[rows]):
            excess += np.maximum(0, (apart < apart[others, None]).sum(axis=1) - k).sum()
    return 1 - 2 * excess / (len(judged) * k * (2 * n - 3 * k - 1))


if options["kind"] == "tsne":
    from openTSNE import TSNE

    report(lambda: np.asarray(TSNE(n_jobs=-1).fit(x)), trustworthiness)
else:
    from umap import UMAP

    # Numba compiles on the first call. Under 4,096 rows it would skip the approximate search.
    UMAP(n_epochs=11).fit(x[:5000])
    report(lambda: UMAP().fit_transform(x), trustworthiness)
