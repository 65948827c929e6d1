import polars as pl
from peer import path, report

table = pl.read_csv(path, try_parse_dates=True, schema_overrides={"product": pl.Categorical})
usual = pl.col("units").rolling_mean(7).over("product", order_by="day")
report(lambda: table.with_columns(usual=usual), lambda result: result["usual"].head(100).sum())
