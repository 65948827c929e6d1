# Writes answers.json, from this folder. R 4.2.2 and dbscan 1.1-11.
set.seed(1)
data <- data.frame(a = round(rnorm(60), 3), b = round(rexp(60), 3), g = sample(c("x", "y", "z"), 60, TRUE, c(6, 3, 1)))
data$b <- data$b + data$a
# Whole numbers, so that many distances tie and some rows are copies.
tied <- data.frame(a = sample(0:7, 60, TRUE), b = sample(0:7, 60, TRUE))
dummies <- model.matrix(~ a + b + g, data)[, -1]
answers <- list(
  data = data,
  tied = tied,
  lof = dbscan::lof(cbind(scale(data[1:2]), model.matrix(~ g - 1, data)), minPts = 8),
  tiedLof = dbscan::lof(tied, minPts = 7),
  mahalanobis = unname(sqrt(mahalanobis(dummies, colMeans(dummies), cov(dummies)))),
  expectedB = unname(fitted(lm(b ~ a + g, data)))
)
jsonlite::write_json(answers, "answers.json", dataframe = "columns", digits = 12)
