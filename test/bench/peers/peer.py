"""What the Python peers share. Each is called with the table's path and Assay's options as JSON."""
import json
import sys
import time

import numpy as np
import pandas as pd

path = sys.argv[1]
options = json.loads(sys.argv[2])


def peak_bytes():
    with open("/proc/self/status") as status:
        return next(1024 * int(line.split()[1]) for line in status if line.startswith("VmHWM"))


def report(work, quality):
    """Times work() alone, and then scores what it returned."""
    start = time.perf_counter()
    output = work()
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "quality": float(quality(output)), "peakBytes": peak_bytes()}))


def inputs_and_target(table):
    return table.drop(columns=["y", "split"], errors="ignore").to_numpy(), table["y"].to_numpy()


def report_test_rmse(model):
    """Fits the training rows and predicts the test rows; without a split, all rows are both."""
    table = pd.read_csv(path)
    parts = [table[table["split"] == part] if "split" in table else table for part in ("train", "test")]
    (x, y), (new, actual) = map(inputs_and_target, parts)
    report(lambda: model.fit(x, y).predict(new), lambda predicted: np.sqrt(np.mean((actual - predicted) ** 2)))
