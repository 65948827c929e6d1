import pandas as pd
from lightgbm import LGBMClassifier, LGBMRegressor
from peer import inputs_and_target, options, path, report, report_test_rmse
from sklearn.metrics import log_loss

boost = options["learner"]
settings = dict(
    n_estimators=boost["trees"],
    max_depth=boost["maxDepth"],
    num_leaves=2 ** boost["maxDepth"],
    min_child_samples=boost["minLeaf"],
    learning_rate=boost["learningRate"],
    n_jobs=-1,
    verbose=-1,
)
if pd.api.types.is_numeric_dtype(pd.read_csv(path, nrows=100)["y"]):
    report_test_rmse(LGBMRegressor(**settings))
else:
    table = pd.read_csv(path)
    (x, y), (new, actual) = (inputs_and_target(table[table["split"] == part]) for part in ("train", "test"))
    report(lambda: LGBMClassifier(**settings).fit(x, y).predict_proba(new), lambda chances: log_loss(actual, chances))
