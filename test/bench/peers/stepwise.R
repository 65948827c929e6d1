source("peer.R")
table <- read.csv(path)
report(function() step(lm(y ~ ., table), direction = "both", trace = 0), AIC)
