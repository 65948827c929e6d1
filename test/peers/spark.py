"""Reads a table and then queries, one JSON value a line, and answers each from a local Spark."""

import json
import os
import sys
import tempfile

from pyspark.sql import SparkSession


def quoted(name):
    return "`" + name.replace("`", "``") + "`"


os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    quiet = {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false"}
    spark = SparkSession.builder.master("local[1]").config(map=quiet).getOrCreate()
    spark.sparkContext.setLogLevel("OFF")
    given = json.loads(input())
    with open("rows.json", "w") as file:
        json.dump([{f"c{i}": cell for i, cell in enumerate(row)} for row in zip(*given["columns"].values())], file)
    schema = ", ".join(f"c{i} {kind}" for i, kind in enumerate(given["types"]))
    rows = spark.read.schema(schema).json(os.path.abspath("rows.json")).toDF(*given["columns"])
    rows.createTempView(quoted(given["table"]))
    print("{}", flush=True)
    for line in sys.stdin:
        try:
            is_large = len(line) > 100_000
            spark.conf.set("spark.sql.codegen.wholeStage", not is_large)
            spark.conf.set("spark.sql.codegen.factoryMode", "NO_CODEGEN" if is_large else "FALLBACK")
            answer = [row.asDict() for row in spark.sql(json.loads(line)).collect()]
        except Exception as error:
            answer = {"error": str(error)[:1000]}
        print(json.dumps(answer, default=str), flush=True)
    spark.stop()
