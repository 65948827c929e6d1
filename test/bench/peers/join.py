import polars as pl
from peer import options, path, report


def read(file):
    return pl.read_csv(file, try_parse_dates=True).with_columns(pl.col(pl.String).cast(pl.Categorical))


sales, products = read(path), read(options["tables"]["products"]["data"]["file"])
summaries = [pl.len(), pl.sum("units"), pl.mean("cost"), pl.max("day"), pl.n_unique("product")]
report(
    lambda: sales.join(products, on="product", how="left", maintain_order="left")
    .group_by("store", "category", maintain_order=True)
    .agg(summaries),
    lambda result: result["cost"].head(100).sum(),
)
