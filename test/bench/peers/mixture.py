import pandas as pd
from peer import options, path, report
from sklearn.mixture import GaussianMixture

rows = pd.read_csv(path).to_numpy().copy(order="C")
model = GaussianMixture(options["k"], n_init=options["starts"], tol=options["tolerance"], random_state=1)
report(lambda: model.fit_predict(rows), lambda _: model.score(rows))
