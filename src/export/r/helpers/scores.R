# Of two classes, the positive one is called above the cut-off. Of more, the likeliest is.
called_class <- function(chances, positive, cutoff) {
  classes <- colnames(chances)
  if (length(classes) != 2) return(factor(classes[max.col(chances, "first")], classes))
  factor(ifelse(chances[, positive] > cutoff, positive, setdiff(classes, positive)), classes)
}

# The area under the ROC curve: how often a positive row scores above a negative one.
area_under_curve <- function(is_positive, probability) {
  (mean(rank(probability)[is_positive]) - (sum(is_positive) + 1) / 2) / sum(!is_positive)
}

# Scores of predicted numbers.
number_scores <- function(actual, predicted, inputs, repeats) {
  error <- abs(actual - predicted)
  deviation <- abs(actual - mean(actual))
  r2 <- 1 - sum(error^2) / sum(deviation^2)
  rows <- round(length(actual) / repeats)
  c(rmse = sqrt(mean(error^2)), mae = mean(error), mse = mean(error^2), mape = mean(error / abs(actual)),
    wmape = sum(error) / sum(abs(actual)), rae = sum(error) / sum(deviation), r2 = r2,
    adjustedR2 = 1 - (1 - r2) * (rows - 1) / max(0, rows - inputs - 1),
    correlationR2 = suppressWarnings(cor(actual, predicted))^2)
}

# Scores of how the probabilities of the positive class rank the rows.
ranking_scores <- function(is_positive, probability) {
  step <- match(probability, sort(unique(probability), decreasing = TRUE))
  hits <- cumsum(tabulate(step[is_positive], max(step)))
  alarms <- cumsum(tabulate(step[!is_positive], max(step)))
  auc <- area_under_curve(is_positive, probability)
  c(auc = auc, averagePrecision = mean((hits / (hits + alarms))[step[is_positive]]), accuracyRatio = 2 * auc - 1,
    ks = max(abs(hits / max(hits) - alarms / max(alarms))))
}

# Scores of a table of actual by called classes.
decision_scores <- function(counts, positive, stakes, too_rare) {
  accuracy <- sum(diag(counts)) / sum(counts)
  chance <- sum(rowSums(counts) * colSums(counts)) / sum(counts)^2
  overall <- c(accuracy = accuracy, kappa = (accuracy - chance) / (1 - chance))
  f1 <- 2 * diag(counts) / (rowSums(counts) + colSums(counts))
  if (nrow(counts) != 2) return(c(overall, macroF1 = mean(f1[!rownames(counts) %in% too_rare], na.rm = TRUE)))
  yes <- match(positive, rownames(counts))
  no <- 3 - yes
  recall <- diag(counts) / rowSums(counts)
  precision <- diag(counts) / colSums(counts)
  profit <- if (!is.null(stakes)) {
    counts[yes, yes] * stakes[["truePositiveGain"]] - counts[no, yes] * stakes[["falsePositiveCost"]] -
      counts[yes, no] * stakes[["falseNegativeCost"]] + counts[no, no] * stakes[["trueNegativeGain"]]
  }
  c(overall, sensitivity = recall[[yes]], specificity = recall[[no]], ppv = precision[[yes]], npv = precision[[no]],
    f1 = f1[[yes]], bcr = sqrt(prod(recall)), profit = profit)
}

# How near the predictions come, by each of Assay's measures. One that has no value is NA.
# The rows may pool several repeats of a validation. Classes that are too rare count in no mean over classes.
score <- function(rows, positive = NULL, cutoff = 0.5, stakes = NULL, too_rare = NULL, repeats = 1) {
  rows <- rows[complete.cases(rows), ]
  if (is.numeric(rows$actual)) return(as_number(number_scores(rows$actual, rows$predicted, rows$inputs[1], repeats)))
  chances <- rows$predicted
  actual <- factor(rows$actual, colnames(chances))
  is_actual <- col(chances) == as.integer(actual)
  # A model without inputs ranks no rows, though its shares differ from fold to fold.
  ranked <- chances * (rows$inputs[1] > 0)
  areas <- sapply(which(!colnames(chances) %in% too_rare), function(class) area_under_curve(is_actual[, class], ranked[, class]))
  as_number(c(
    if (ncol(chances) == 2) ranking_scores(actual == positive, ranked[, positive]) else c(auc = mean(areas, na.rm = TRUE)),
    decision_scores(unclass(table(actual, called_class(chances, positive, cutoff))) / repeats, positive, stakes, too_rare),
    logLoss = -mean(log(pmax(chances[is_actual], 1e-15))), probabilityRmse = sqrt(mean((is_actual - chances)^2)),
    probabilityRae = sum(abs(is_actual - chances)) / (2 * sum(1 - rows$prior))
  ))
}

# Each model's test rows, less those that another model could not predict.
on_common_rows <- function(tested) {
  tested <- lapply(tested, function(rows) rows[complete.cases(rows), ])
  last <- max(unlist(lapply(tested, `[[`, "row")))
  times <- lapply(tested, function(rows) tabulate(rows$row, last))
  is_common <- do.call(pmin, unname(times)) == do.call(pmax, unname(times))
  lapply(tested, function(rows) rows[is_common[rows$row], ])
}
