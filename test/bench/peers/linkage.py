import fastcluster
import pandas as pd
from peer import options, path, report

rows = pd.read_csv(path).to_numpy().copy(order="C")
# The quicker of its two routines, where both apply.
link = fastcluster.linkage_vector if options["linkage"] == "ward" else fastcluster.linkage
report(lambda: link(rows, options["linkage"]), lambda merges: merges[:, 2].sum())
