import pyarrow.dataset  # read_table would load it while it is being timed
import pyarrow.parquet as pq
from peer import path, report

report(lambda: pq.read_table(path), len)
