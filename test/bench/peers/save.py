"""Saves the reading workloads' CSV table in the format of a second path."""
import sys
from pathlib import Path

import pandas as pd

source, target = map(Path, sys.argv[1:])
table = pd.read_csv(source, parse_dates=["day"])
writers = {
    ".xlsx": lambda path: table.to_excel(path, index=False, engine="xlsxwriter"),
    ".parquet": table.to_parquet,
}
unfinished = target.with_stem(f"{target.stem}-unfinished")
writers[target.suffix](unfinished)
unfinished.rename(target)
