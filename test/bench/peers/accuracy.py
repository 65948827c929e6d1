"""CatBoost with every option at its default, in the table's own folds. Its error is the pooled log loss or RMSE."""
import json
import time

import numpy as np
import pandas as pd
from catboost import CatBoostClassifier, CatBoostRegressor
from peer import options, path

table = pd.read_csv(path, keep_default_na=False, na_values=[""])
x, y = table.drop(columns=["y", "fold"]), table["y"]
categories = [name for name in x if not pd.api.types.is_numeric_dtype(x[name])]
x[categories] = x[categories].fillna("").astype(object)
is_number = pd.api.types.is_numeric_dtype(y)
settings = dict(cat_features=categories, thread_count=options["threads"], verbose=False, allow_writing_files=False)

losses = []
start = time.perf_counter()
for fold in sorted(set(table["fold"])):
    tested = table["fold"] == fold
    model = (CatBoostRegressor if is_number else CatBoostClassifier)(**settings).fit(x[~tested], y[~tested].to_numpy())
    if is_number:
        losses.extend((model.predict(x[tested]) - y[tested]) ** 2)
    else:
        is_actual = y[tested].to_numpy()[:, None] == model.classes_
        losses.extend(-np.log((model.predict_proba(x[tested]) * is_actual).sum(axis=1)))
error = np.sqrt(np.mean(losses)) if is_number else np.mean(losses)
print(json.dumps({"error": error, "seconds": time.perf_counter() - start}))
