import os

import numpy as np
import pandas as pd
from peer import options, path, report
from statsforecast import StatsForecast
from statsforecast.models import AutoARIMA, AutoETS

table = pd.read_csv(path, parse_dates=["month"]).set_axis(["unique_id", "ds", "y"], axis=1)
model = {"ets": AutoETS, "arima": AutoARIMA}[options["method"]](season_length=12, alias="mean")
forecaster = StatsForecast([model], freq="MS", n_jobs=os.cpu_count())
# Anything that is compiled or loaded on first use is not timed.
model.forecast(table["y"].to_numpy()[:120], 1, level=[80, 95])


def work():
    forecaster.forecast(df=table, h=options["horizon"], level=[80, 95])
    return forecaster.cross_validation(df=table, h=options["holdout"], n_windows=1, level=[80, 95])


report(work, lambda test: np.mean(2 * (test["y"] - test["mean"]).abs() / (test["y"].abs() + test["mean"].abs())))
