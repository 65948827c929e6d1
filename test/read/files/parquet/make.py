"""Writes the Parquet files beside it. Needs pyarrow, pandas, polars and duckdb."""
import base64
import datetime as dt
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow.parquet import encryption

moment = dt.datetime(1969, 12, 31, 23, 59, 59, 999500)
types = {
    "text": ["1.10", "NA", None, "007"],
    "words": ["Žluťoučký", " padded ", "", "'=1+1"],
    "single": pa.array([0.1, 1e-20, None, 16777216], pa.float32()),
    "half": pa.array(np.array([0.1, 2.5, np.nan, 2048], np.float16)),
    "small": pa.array([-128, 127, None, 0], pa.int8()),
    "unsigned": pa.array([2**32 - 1, 1, None, 0], pa.uint32()),
    "long": [-(2**53) + 1, 2**53 - 1, None, -1],
    "serial": pa.array([2**64 - 1, 7, None, 10], pa.uint64()),
    "price": pa.array([Decimal("0.3"), Decimal("-19.99"), None, Decimal("12345678901234567.89")], pa.decimal128(38, 18)),
    "account": pa.array([Decimal(10**20 + 1), Decimal(-2), None, Decimal(3)], pa.decimal128(38, 0)),
    "day": [dt.date(2024, 2, 29), dt.date(1, 1, 1), None, dt.date(1969, 12, 31)],
    "local": pa.array([dt.datetime(2024, 3, 31, 2, 30, 0, 1000), moment, None, dt.datetime(2262, 1, 1)], pa.timestamp("ns")),
    "zoned": pa.array([0, 3600, None, -1], pa.timestamp("s", "Europe/Prague")),
    "clock": pa.array([dt.time(8, 30), dt.time(0, 0, 10, 230000), None, dt.time(0)], pa.time32("ms")),
    "worked": pa.array([135000, -60, None, 0], pa.duration("s")),
    "lap": pa.array([10_230_000_000, 1, None, 0], pa.duration("ns")),
    "paid": [True, False, None, True],
    "bytes": [b"oak", b"\xff\x00", None, b"\xfe\x00"],
    "nothing": pa.nulls(4),
    "list": pa.array([[0.1, None], [], None, [2]], pa.list_(pa.float32())),
    "record": [{"id": 2**53 + 1, "tags": ["a"]}, {"id": 1, "tags": None}, None, {"id": None, "tags": ["b", "a"]}],
    "map": pa.array([[("a", 1)], [], None, [("b", 2)]], pa.map_(pa.string(), pa.int32())),
}
pq.write_table(pa.table(types), "types.parquet", row_group_size=3, write_statistics=False)
pq.write_table(pa.table({"local": types["local"]}), "int96.parquet", use_deprecated_int96_timestamps=True)

tiers = ["gold", None, "bronze", "gold"]
order = ["tin", "bronze", "silver", "gold"]
pd.DataFrame(
    {"tier": pd.Categorical(tiers, order), "grade": pd.Categorical([10, 2, 2, 10])},
    index=pd.MultiIndex.from_arrays([[5, 2, 7, 0], list("wxyz")], names=[None, "key"]),
).to_parquet("pandas.parquet", row_group_size=2)
pd.DataFrame({
    frequency: pd.PeriodIndex(["2024-05-15 10:30", None, "1969-02-11"], freq=frequency)
    for frequency in ["h", "D", "W", "W-WED", "M", "Q", "Q-FEB", "Y-JUN"]
}).to_parquet("periods.parquet")
pl.DataFrame({
    "tier": pl.Series(tiers, dtype=pl.Enum(order)),
    "kind": pl.Series(tiers, dtype=pl.Categorical),
    "wait": [dt.timedelta(minutes=90), None, dt.timedelta(days=2), dt.timedelta(0)],
}).write_parquet("polars.parquet")
duckdb.sql("""
    select * from (values
        (interval 90 minute, date '2024-03-01', 1.5::decimal(4, 1), uuid '00112233-4455-6677-8899-aabbccddeeff'),
        (interval '1 month 2 days', date 'infinity', null, null)
    ) t(wait, until, rate, key)
""").write_parquet("duckdb.parquet")

# The same 300 rows in every codec, encoding and version of page. The test knows the rule.
rows = range(300)
gaps = lambda values, step: [None if row % step == 3 else value for row, value in enumerate(values)]
mixed = pa.table({
    "whole": gaps([row * row - 500 for row in rows], 7),
    "real": [row / 8 for row in rows],
    "text": gaps([f"item {row * 7 % 90}" for row in rows], 11),
    "flag": gaps([row % 3 == 0 for row in rows], 13),
    "list": gaps([[row] * (row % 3) for row in rows], 17),
})
small = {"data_page_size": 200, "write_batch_size": 50, "row_group_size": 170, "write_statistics": False, "store_schema": False}
codecs = dict(zip(mixed.column_names[:4] + ["list.list.element"], ["gzip", "brotli", "zstd", "lz4", "snappy"]))
pq.write_table(mixed, "dictionary.parquet", compression=codecs, dictionary_pagesize_limit=300, **small)
pq.write_table(mixed, "plain.parquet", compression="none", use_dictionary=False, **small)
encodings = {"whole": "DELTA_BINARY_PACKED", "real": "BYTE_STREAM_SPLIT", "text": "DELTA_BYTE_ARRAY", "flag": "RLE"}
pq.write_table(mixed, "delta.parquet", data_page_version="2.0", use_dictionary=False, column_encoding=encodings, **small)


class OpenKeys(encryption.KmsClient):
    """Stores each key as it is, since the files hold no secret."""

    def wrap_key(self, key, _master):
        return base64.b64encode(key)


factory = encryption.CryptoFactory(lambda _: OpenKeys())
for name, is_plain in {"footer": False, "columns": True}.items():
    settings = encryption.EncryptionConfiguration("footer", column_keys={"column": ["x"]}, plaintext_footer=is_plain)
    properties = factory.file_encryption_properties(encryption.KmsConnectionConfig(), settings)
    pq.write_table(pa.table({"x": [1, 2]}), f"encrypted-{name}.parquet", encryption_properties=properties)
