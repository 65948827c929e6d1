"""Writes the binary files beside it. Needs openpyxl and pyarrow."""
import datetime as dt
import decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

book = openpyxl.Workbook()
book.active.title = "Cover"
book.active.append(["Harbour log"])
log = book.create_sheet("Log & more")
for row in [
    ["Arrivals"], [],
    [None, "ship", "docked", "tide", "berth", "tons", "paid"],
    [None, "Ada", dt.datetime(2024, 3, 1, 10, 0), dt.time(7, 30), "007", 1.234, True],
    [None, "Bea", dt.datetime(2024, 3, 31, 2, 30, 1), dt.time(19, 5), "012", "2,5", False],
    [],
    [None, "Cyd", dt.datetime(1950, 12, 25), None, "120", "#N/A", True],
    [None, "Total", None, None, None, 3.734],
]:
    log.append(row)
hidden = book.create_sheet("Lists", 0)
hidden.sheet_state = "hidden"
crew = book.create_sheet("Crew")
for row in [["name", "age"], ["Ivo", 41], ["Una", 29]]:
    crew.append(row)
    hidden.append(row)
book.active = 1
book.save("harbour.xlsx")

pq.write_table(pa.table({
    "ship": pa.array(["Ada", None, "Cyd"]).dictionary_encode(),
    "docked": pa.array([dt.datetime(2024, 3, 1, 10), None, dt.datetime(1950, 12, 25)], pa.timestamp("ns")),
    "tide": [dt.time(7, 30), None, dt.time(19, 5)],
    "serial": [2**53 + 1, 7, None],
    "fee": [decimal.Decimal("1.10"), None, decimal.Decimal("-0.30")],
    "ratio": [1.234, float("inf"), float("nan")],
    "paid": [True, False, None],
    "flags": [[1, 2], [], None],
}), "harbour.parquet", row_group_size=2)
