import polars as pl
from peer import path, report

report(lambda: pl.read_csv(path, try_parse_dates=True), len)
