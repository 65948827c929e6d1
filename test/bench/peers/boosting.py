import pandas as pd
from lightgbm import LGBMClassifier, LGBMRegressor
from lightgbm_settings import settings
from peer import inputs_and_target, path, report, report_test_rmse
from sklearn.metrics import log_loss

if pd.api.types.is_numeric_dtype(pd.read_csv(path, nrows=100)["y"]):
    report_test_rmse(LGBMRegressor(**settings))
else:
    table = pd.read_csv(path)
    (x, y), (new, actual) = (inputs_and_target(table[table["split"] == part]) for part in ("train", "test"))
    report(lambda: LGBMClassifier(**settings).fit(x, y).predict_proba(new), lambda chances: log_loss(actual, chances))
