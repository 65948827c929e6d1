import numpy as np
import pandas as pd
from lightgbm import LGBMRegressor
from lightgbm_settings import settings
from peer import inputs_and_target, options, path, report

table = pd.read_csv(path)
model = LGBMRegressor(**settings).fit(*inputs_and_target(table[table["split"] == "train"]))
rows, _ = inputs_and_target(table.iloc[np.array(options["explain"]["rows"]) - 1])
# The last column is the base.
report(lambda: model.predict(rows, pred_contrib=True), lambda values: np.abs(values[:, :-1]).sum(axis=1).mean())
