"""libsvm without probabilities, which would cost it five more fits. Assay's time includes them."""
import numpy as np
import pandas as pd
from peer import inputs_and_target, options, path, report, report_test_rmse
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

learner = options["learner"]
settings = {"C": learner["cost"], "gamma": "auto", "cache_size": 1000}
if "epsilon" in learner:
    machine = TransformedTargetRegressor(SVR(epsilon=learner["epsilon"], **settings), transformer=StandardScaler())
    report_test_rmse(make_pipeline(StandardScaler(), machine))
else:
    table = pd.read_csv(path)
    (x, y), (new, actual) = (inputs_and_target(table[table["split"] == part]) for part in ("train", "test"))
    model = make_pipeline(StandardScaler(), SVC(**settings))
    report(lambda: model.fit(x, y).predict(new), lambda predicted: np.mean(predicted != actual))
