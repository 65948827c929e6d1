import pandas as pd
import python_calamine  # noqa: F401 (loaded before the clock starts)
from peer import path, report

report(lambda: pd.read_excel(path, engine="calamine"), len)
