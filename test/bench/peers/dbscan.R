source("peer.R")
library(dbscan, warn.conflicts = FALSE)
rows <- as.matrix(read.csv(path))
report(function() dbscan(rows, given$eps, given$minPoints), function(fit) sum(fit$cluster == 0))
