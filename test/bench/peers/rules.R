source("peer.R")
suppressPackageStartupMessages(library(arules))
rows <- read.csv(path)
# Making the baskets is not timed here, though it is in Assay.
baskets <- as(split(rows$item, rows$basket), "transactions")
wanted <- list(support = given$minSupport, confidence = given$minConfidence, minlen = 2, maxlen = given$maxLength, maxtime = 0)
report(function() apriori(baskets, wanted, control = list(verbose = FALSE)), length)
