import pandas as pd
from peer import options, path, report
from sklearn.cluster import KMeans

rows = pd.read_csv(path).to_numpy().copy(order="C")
model = KMeans(options["k"], n_init=options["starts"], tol=options["tolerance"], random_state=1)
report(lambda: model.fit(rows), lambda fitted: fitted.inertia_)
