import pandas as pd
from peer import options, path, report
from sklearn.manifold import ClassicalMDS

x = pd.read_csv(path).to_numpy()
report(lambda: ClassicalMDS(metric=options["distance"]).fit(x), lambda fit: fit.eigenvalues_.sum())
