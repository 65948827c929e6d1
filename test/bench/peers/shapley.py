import numpy as np
import pandas as pd
from lightgbm import LGBMRegressor
from peer import inputs_and_target, options, path, report

boost = options["learner"]
table = pd.read_csv(path)
model = LGBMRegressor(
    n_estimators=boost["trees"],
    max_depth=boost["maxDepth"],
    num_leaves=2 ** boost["maxDepth"],
    min_child_samples=boost["minLeaf"],
    learning_rate=boost["learningRate"],
    n_jobs=-1,
    verbose=-1,
).fit(*inputs_and_target(table[table["split"] == "train"]))
rows, _ = inputs_and_target(table.iloc[np.array(options["explain"]["rows"]) - 1])
# The last column is the base.
report(lambda: model.predict(rows, pred_contrib=True), lambda values: np.abs(values[:, :-1]).sum(axis=1).mean())
