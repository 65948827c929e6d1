# The left side of a formula, worked out for some rows.
target <- function(formula, rows) eval(formula[[2]], rows)

# The right side as a table, under names that every package can take.
inputs <- function(formula, rows) {
  x <- model.frame(formula[-2], rows, na.action = na.pass)
  names <- make.names(c("y", "train", "weights", names(x)), unique = TRUE)[-(1:3)]
  setNames(data.frame(lapply(x, function(values) if (is.factor(values)) values else c(unclass(values)))), names)
}

# The right side as a matrix of numbers, with dummies for factors and zeros to make up the least width.
design <- function(formula, rows, least = 1) {
  x <- model.matrix(formula[-2], rows)
  x <- x[, colnames(x) != "(Intercept)", drop = FALSE]
  if (ncol(x) < least) cbind(x, none = 0) else x
}

# Both classes' probabilities, from those of one.
two_classes <- function(chance, y, of = levels(y)[2]) {
  both <- matrix(1 - chance, length(chance), 2, dimnames = list(NULL, levels(y)))
  both[, of] <- chance
  both
}

# A column of probabilities for every class, from those of the classes that had rows.
all_classes <- function(chances, y) {
  all <- matrix(0, nrow(chances), nlevels(y), dimnames = list(NULL, levels(y)))
  all[, colnames(chances)] <- chances
  all
}

# Gives the columns that vary, as e1071's formulas make them: numbers standardized, and dummies as they are.
svm_scaler <- function(formula, train) {
  layout <- delete.response(terms(formula, data = train))
  attr(layout, "intercept") <- 0
  x <- model.matrix(layout, train)
  numbers <- !rownames(attr(layout, "factors")) %in% names(attr(x, "contrasts"))
  scaled <- (colSums(attr(layout, "factors")[numbers, , drop = FALSE]) > 0)[attr(x, "assign")]
  spread <- apply(x, 2, sd)
  function(rows) scale(model.matrix(layout, rows), colMeans(x), ifelse(scaled, spread, 1))[, spread > 0, drop = FALSE]
}

# MASS's lda or qda. They cannot shrink a covariance, so where that is asked or needed the densities are written out.
discriminant <- function(x, y, separate, shrinkage = 0) {
  basis <- qr(cbind(1, x))
  used <- if (nrow(x) > ncol(x)) sort(basis$pivot[seq_len(basis$rank)])[-1] - 1 else which(apply(x, 2, sd) > 0)
  x <- x[, used, drop = FALSE]
  classes <- droplevels(y)
  method <- if (separate) MASS::qda else MASS::lda
  fit <- if (shrinkage == 0) tryCatch(method(x, classes), condition = function(singular) NULL)
  chances <- function(new) predict(fit, new)$posterior
  if (is.null(fit)) {
    if (shrinkage == 0) shrinkage <- 0.1
    fit <- rowsum(x, classes) / c(table(classes))
    pooled <- crossprod(x - fit[classes, , drop = FALSE]) / max(1, nrow(x) - nlevels(classes))
    goal <- diag(pmax(diag(pooled), 1e-4 * colMeans(scale(x, scale = FALSE)^2)), ncol(x))
    score <- function(k, new) {
      own <- x[classes == k, , drop = FALSE]
      root <- chol((1 - shrinkage) * (if (separate && nrow(own) > 1) cov(own) else pooled) + shrinkage * goal)
      log(nrow(own)) - sum(log(diag(root))) - colSums(backsolve(root, t(new) - colMeans(own), transpose = TRUE)^2) / 2
    }
    chances <- function(new) {
      scores <- do.call(cbind, sapply(levels(classes), score, new, simplify = FALSE))
      proportions(exp(scores - apply(scores, 1, max)), 1)
    }
  }
  list(fit = fit, posterior = function(new) all_classes(chances(new[, used, drop = FALSE]), y))
}

# glmnet at one penalty, as exactly as it can. Classes that nearly separate need a looser threshold to converge.
penalized_fit <- function(...) {
  for (threshold in c(1e-14, 1e-10)) {
    model <- tryCatch(suppressWarnings(glmnet::glmnet(..., thresh = threshold)), error = function(error) NULL)
    if (identical(model$jerr, 0L)) return(model)
  }
  glmnet::glmnet(..., maxit = 1e7)
}

# The number of inputs, with a factor counted as its dummies.
count_inputs <- function(formula, train) sum(pmax(1, vapply(inputs(formula, train), nlevels, 0) - 1))

# x after each of the functions in turn.
own_scale <- function(x, inverses) Reduce(function(x, inverse) inverse(x), inverses, x)

# The inverses with Duan's smearing, which makes means of the medians that undoing a logarithm gives.
smeared <- function(inverses, actual, fitted) {
  before <- Position(function(f) identical(f, exp) || identical(f, expm1), inverses, right = TRUE) - 1
  if (is.na(before)) return(inverses)
  residuals <- own_scale(actual, head(inverses, before)) - own_scale(fitted, head(inverses, before))
  append(inverses, function(x) x + log(mean(exp(residuals))), before)
}

# AdaBoost for classes (SAMME): each tree weighs most the rows that those before it got wrong.
adaboost <- function(x, y, trees, depth, rate, weights = rep(1, length(y))) {
  model <- list()
  for (round in seq_len(trees)) {
    weights <- weights / mean(weights)
    tree <- rpart::rpart(y ~ ., x, weights = weights, maxdepth = depth, cp = -1, minsplit = 2, xval = 0)
    wrong <- predict(tree, x, type = "class") != y
    error <- max(weighted.mean(wrong, weights), 1e-10)
    say <- rate * (log((1 - error) / error) + log(nlevels(y) - 1))
    if (say <= 0 && round > 1) break
    model[[round]] <- list(tree = tree, say = max(say, 1e-10))
    if (!any(wrong)) break
    weights <- weights * exp(say * wrong)
  }
  model
}

# Each class's share of the trees' weighted votes.
adaboost_votes <- function(model, x) {
  votes <- lapply(model, function(round) round$say * nnet::class.ind(predict(round$tree, x, type = "class")))
  proportions(Reduce(`+`, votes), margin = 1)
}

# A weight for each class: as given, or so that all classes count the same.
class_weights <- function(y, given) {
  if (identical(given, "balanced")) return(c(length(y) / nlevels(y) / table(y)))
  setNames(ifelse(levels(y) %in% names(given), given[levels(y)], 1), levels(y))
}

# The rows as a learner can take them. A level that no training row has becomes a gap.
# Gaps are then kept, filled from the training rows, or skipped with their rows.
usable_rows <- function(data, is_training, columns, gaps) {
  if (gaps == "skip") is_training <- is_training & complete.cases(data[columns])
  for (name in columns) {
    x <- data[[name]]
    if (is.factor(x)) x <- factor(x, levels(droplevels(x[is_training])))
    if (gaps == "fill") x[is.na(x)] <- typical(x[is_training])
    data[[name]] <- x
  }
  if (gaps == "skip") data[complete.cases(data[columns]), , drop = FALSE] else data
}

# The formula without the terms of factors that have just one level, which R would refuse.
without_single_levels <- function(formula, train) {
  is_single <- sapply(model.frame(formula, train, na.action = na.pass), nlevels) == 1
  if (!any(is_single[-1])) return(formula)
  uses <- attr(terms(formula), "factors")
  kept <- colnames(uses)[colSums(uses[is_single, , drop = FALSE]) == 0]
  reformulate(c(attr(terms(formula), "intercept"), kept), formula[[2]])
}

# Learns the steps and the model without the test rows, and predicts training and test rows.
fit_and_test <- function(learner, test = NULL, unused = NULL) {
  held_out <- c(test, unused)
  if (!is.null(learner$candidates)) learner$learn <- best_candidate(learner, held_out)
  formula <- learner$formula
  name <- all.vars(formula)[1]
  data <- learner$prepare(held_out)
  if (!is.null(learner$expand)) formula <- learner$expand(formula, data)
  undo <- attr(data, "undo")
  data[learner$factors] <- lapply(data[learner$factors], as_category)
  learns <- function(rows) !row_numbers(rows) %in% held_out & !is.na(rows[[name]])
  data <- usable_rows(data, learns(data), all.vars(formula[-2]), learner$gaps)
  train <- data[learns(data), , drop = FALSE]
  classes <- levels(droplevels(data[name])[[1]])
  if (length(classes)) train[[name]] <- droplevels(train[[name]])
  if (!is.null(learner$resample)) train <- learner$resample(train, name, learner$resample_way, all.vars(formula[-2]))
  shares <- proportions(table(factor(data[[name]][learns(data)], classes)) + 1)
  if (!is.null(learner$class_weights)) {
    weights <- class_weights(train[[name]], learner$class_weights)
    train$.weight <- weights[train[[name]]]
  }
  formula <- without_single_levels(formula, train)
  fit <- learner$learn(formula, train, data)
  result <- data.frame(row = row_numbers(data), actual = own_scale(data[[name]], undo), row.names = rownames(data))
  result$inputs <- if (is.null(fit$inputs)) count_inputs(formula, train) else fit$inputs
  if (length(classes)) {
    if (isTRUE(learner$reweigh_after)) fit$predicted <- proportions(sweep(fit$predicted, 2, weights, "*"), 1)
    result$predicted <- matrix(0, nrow(data), length(classes), dimnames = list(NULL, classes))
    result$predicted[, colnames(fit$predicted)] <- fit$predicted
    if (!is.null(learner$calibrate)) {
      plain <- modifyList(learner, list(calibrate = NULL, candidates = NULL))
      inner <- inner_predictions(plain, learner$calibration_folds, learner$calibration_unused, held_out)
      result$predicted <- learner$calibrate(result$predicted, inner, learner$calibrator)
    }
    result$prior <- c(shares)[match(result$actual, classes)]
  } else {
    undo <- c(learner$undo, undo)
    fitted <- if (inherits(fit$model, "ranger")) fit$model$predictions else fit$predicted[learns(data)]
    if (!is.null(learner$smear)) undo <- learner$smear(undo, target(formula, train), fitted)
    result$predicted <- own_scale(unname(fit$predicted), undo)
  }
  list(model = fit$model, train = result[learns(data), ], test = result[row_numbers(data) %in% test, ])
}

# The test rows of every fold, each predicted by a model that never saw it.
# Adjusted R-squared charges for the first fold's inputs, unless their number is given.
cross_validate <- function(learner, folds, unused = NULL, inputs = NULL) {
  rows <- do.call(rbind, lapply(folds, function(test) fit_and_test(learner, test, unused)$test))
  if (!is.null(inputs)) rows$inputs <- inputs
  rows
}

# Each period's rows, predicted by a model of all that came before.
# A tuned learner is tuned once, before the first period. Assay tunes it again before each.
rolling_origin <- function(learner, periods, unused = NULL, inputs = NULL) {
  if (!is.null(learner$candidates)) {
    learner <- modifyList(learner, list(learn = best_candidate(learner, c(unused, unlist(periods))), candidates = NULL))
  }
  do.call(rbind, lapply(seq_along(periods), function(at) {
    cross_validate(learner, periods[at], c(unused, unlist(periods[-seq_len(at)])), inputs)
  }))
}

# The folds without the held-out rows. If fewer than two keep any rows, those are halved at random.
training_folds <- function(folds, held_out) {
  folds <- lapply(folds, setdiff, held_out)
  if (sum(lengths(folds) > 0) > 1 || length(held_out) == 0) return(folds)
  set.seed(1)
  unname(split(unlist(folds), sample(rep_len(1:2, sum(lengths(folds))))))
}

# The training rows, each predicted by a fit to the other inner folds.
inner_predictions <- function(learner, folds, unused, held_out) {
  if (is.null(unused)) folds <- training_folds(folds, held_out)
  do.call(rbind, lapply(which(lengths(folds) > 0), function(at) {
    fit_and_test(learner, folds[[at]], c(held_out, unused[[at]]))$test
  }))
}

# The candidate that does best on folds of the training rows.
best_candidate <- function(learner, held_out) {
  scores <- sapply(learner$candidates, function(learn) {
    trial <- modifyList(learner, list(learn = learn, candidates = NULL, calibrate = NULL))
    rows <- inner_predictions(trial, learner$inner_folds, learner$inner_unused, held_out)
    score(rows, learner$positive, too_rare = learner$too_rare)[[learner$metric]]
  })
  learner$candidates[[which.min(if (learner$better == "lower") scores else -scores)]]
}

# Adds a model's predictions, residuals or probabilities, each from a fit that never saw the row.
add_predictions <- function(data, learner, folds, held_out, output, into, positive = NULL, cutoff = 0.5) {
  folds <- Filter(length, training_folds(folds, held_out))
  rest <- union(held_out, setdiff(row_numbers(learner$prepare(held_out)), unlist(folds)))
  parts <- lapply(folds, function(test) fit_and_test(learner, test, rest)$test)
  rows <- do.call(rbind, c(parts, list(fit_and_test(learner, rest)$test)))
  rows <- rows[match(row_numbers(data), rows$row), ]
  classes <- colnames(rows$predicted)
  if (output == "probabilities") {
    data[paste0(into, "[", classes, "]")] <- as.data.frame(rows$predicted)
  } else if (output == "residuals") {
    data[[into]] <- if (is.null(classes)) rows$actual - rows$predicted else (rows$actual == "1") - rows$predicted[, "1"]
  } else {
    data[[into]] <- if (is.null(classes)) rows$predicted else called_class(rows$predicted, positive, cutoff)
  }
  data
}

# Predicts each row by a model of its cluster. Where that cannot be fitted, the model of all rows stands in.
by_cluster <- function(learn, formula, train, new, train_clusters, new_clusters) {
  predicted <- as.matrix(learn(formula, train, new)$predicted)
  for (cluster in unique(train_clusters)) {
    own <- train[train_clusters == cluster, , drop = FALSE]
    rows <- usable_rows(new, rownames(new) %in% rownames(own), all.vars(formula[-2]), "skip")
    rows <- rows[rownames(rows) %in% rownames(new)[new_clusters %in% cluster], , drop = FALSE]
    own <- rows[rownames(rows) %in% rownames(own), , drop = FALSE]
    places <- match(rownames(rows), rownames(new))
    try(predicted[places, ] <- learn(without_single_levels(formula, own), own, rows)$predicted)
  }
  drop(predicted)
}
