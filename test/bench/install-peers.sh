#!/usr/bin/env bash
# Installs the programs that the benchmark compares with, on Debian, as root. Needs micromamba on the PATH.
set -euo pipefail

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq r-base-core r-cran-jsonlite r-cran-mass r-cran-cluster r-cran-dbscan \
  r-cran-mlbench r-cran-modeldata r-cran-ggplot2
# Debian has no arules, so it comes with an R of its own.
micromamba create -y -q -p "$HOME/.cache/assay-r-peers" -c conda-forge r-arules r-jsonlite
micromamba create -y -q -p "$HOME/.cache/assay-peers" -c conda-forge python=3.12 scikit-learn pandas lightgbm fastcluster \
  catboost statsforecast opentsne umap-learn polars pyarrow python-calamine xlsxwriter
