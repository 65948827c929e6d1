export const USAGE = `Usage:
  assay [--port N]       Serve the workbench on this machine
  assay run RECIPE       Run a recipe and print its results as JSON
      --timings          Add the seconds that reading and each analysis took
  assay predict RECIPE --model ID --new FILE
                         Print FILE as CSV, with the predictions of the analysis ID
      --reasons N        Add each row's N largest contributions, in words
      --supporting       Give only reasons that speak for the predicted class
  assay report RECIPE [--to html|docx]
                         Print a report as one HTML file, or for Word without its figures
  assay table RECIPE --to csv|xlsx|parquet [--table NAME]
                         Print a table as its steps leave it (default: main)
  assay export RECIPE --to r
                         Print an R script that repeats the recipe
  assay export RECIPE --to sql --model ID --dialect duckdb|postgresql|spark --table NAME
                         Print a SELECT that adds the predictions of ID to the table NAME
  assay --help | --version

With a recipe:
      --data FILE        Use FILE in place of the main table's data file
      --data NAME=FILE   Use FILE for the table NAME; may be repeated
      --workers N        Size of the worker pool (default: one for each core)`;
