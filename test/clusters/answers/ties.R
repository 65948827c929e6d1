# Writes ties.json. Run it from this folder. Small whole numbers make many equal distances.
library(cluster)
set.seed(5)
tied <- data.frame(a = sample(0:5, 40, TRUE), b = sample(0:4, 40, TRUE), c = sample(0:6, 40, TRUE))
mixed <- data.frame(a = round(rnorm(40), 4), b = round(rexp(40), 4), g = factor(sample(c("p", "q", "r"), 40, TRUE)))
mixed$b[c(3, 17)] <- NA
mixed$g[9] <- NA
gower <- daisy(mixed, "gower")

tree <- function(h) list(heights = h$height, clusters = unname(cutree(h, 5)))
linkages <- c(single = "single", complete = "complete", average = "average", ward = "ward.D2")
medoids <- pam(gower, 4)
answers <- list(
  versions = paste(R.version.string, "cluster", packageVersion("cluster")),
  tied = tied,
  mixed = mixed,
  manhattan = lapply(linkages[-1], function(method) tree(hclust(dist(tied, "manhattan"), method))),
  gower = c(lapply(linkages, function(method) tree(hclust(gower, method))), list(divisive = tree(as.hclust(diana(gower))))),
  cophenetic = cor(gower, cophenetic(hclust(gower, "average"))),
  pam = list(medoids = sort(medoids$id.med), meanDistance = medoids$objective[["swap"]], silhouette = medoids$silinfo$avg.width)
)
jsonlite::write_json(answers, "ties.json", dataframe = "columns", auto_unbox = TRUE, digits = NA, na = "null")
