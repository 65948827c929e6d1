import pandas as pd
from peer import path, report

report(lambda: pd.read_csv(path), len)
