# The training rows, with each class's repeated or drawn until all classes are equally common.
# Undersampling keeps a row of every level. R's random numbers are not Assay's, so other rows are drawn.
resampled <- function(train, name, way, columns) {
  set.seed(1)
  classes <- split(seq_len(nrow(train)), train[[name]], drop = TRUE)
  size <- if (way == "over") max(lengths(classes)) else min(lengths(classes))
  rows <- unlist(lapply(classes, function(own) rep_len(own[sample.int(length(own))], size)))
  for (x in Filter(is.factor, train[columns])) rows <- c(rows, na.omit(match(setdiff(na.omit(x), x[rows]), x)))
  train[sort(rows), , drop = FALSE]
}

# Platt scaling: a logistic regression on the log odds, which may not fall.
sigmoid_calibrator <- function(chance, target) {
  log_odds <- function(p) log((p + 1e-4) / (1 - p + 1e-4))
  line <- coef(glm(target ~ log_odds(chance), family = quasibinomial(), control = list(epsilon = 1e-12, maxit = 100)))
  if (!isTRUE(line[2] > 0)) line <- c(qlogis(mean(target)), 0)
  function(p) plogis(line[[1]] + line[[2]] * log_odds(p))
}

# Isotonic regression, with straight lines between the centres of its pools.
isotonic_calibrator <- function(chance, target) {
  target <- target[order(chance)]
  chance <- sort(chance)
  fitted <- isoreg(ave(target, cumsum(c(TRUE, diff(chance) > 1e-10))))$yf
  pool <- cumsum(c(TRUE, diff(fitted) > 1e-10))
  if (max(pool) == 1) return(function(p) 0 * p + mean(target))
  approxfun(tapply(chance, pool, mean), tapply(target, pool, mean), rule = 2)
}

# Probabilities corrected by how they did on other rows, each class against the rest. The targets are Platt's.
calibrated <- function(predicted, other, calibrator) {
  other <- other[complete.cases(other$predicted), ]
  for (class in tail(colnames(predicted), if (ncol(predicted) == 2) 1 else Inf)) {
    is <- other$actual == class
    target <- ifelse(is, (sum(is) + 1) / (sum(is) + 2), 1 / (sum(!is) + 2))
    predicted[, class] <- calibrator(other$predicted[, class], target)(predicted[, class])
  }
  if (ncol(predicted) == 2) predicted[, 1] <- 1 - predicted[, 2]
  proportions(predicted, 1)
}
