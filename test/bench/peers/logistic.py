import numpy as np
import pandas as pd
from peer import inputs_and_target, path, report
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

x, y = inputs_and_target(pd.read_csv(path))
report(lambda: LogisticRegression(C=np.inf, solver="newton-cholesky").fit(x, y).predict_proba(x), lambda p: log_loss(y, p))
