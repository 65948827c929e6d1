source("peer.R")
library(MASS)
x <- as.matrix(read.csv(path))
report(function() isoMDS(dist(x), trace = FALSE), function(fit) fit$stress / 100)
