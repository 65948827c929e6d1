# The words of each text, in lower case. Scripts that have no spaces give overlapping pairs of characters.
tokenize <- function(texts) {
  unspaced <- "(?=\\p{L})[\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Thai}\\p{Lao}\\p{Khmer}\\p{Myanmar}\u30fc]"
  letter <- paste0("(?!", unspaced, ")[\\p{L}\\p{N}]\\p{M}*")
  pattern <- paste0("(?:", unspaced, "\\p{M}*){1,200}|", letter, "(?:['\u200c\u200d]?", letter, "){0,199}")
  texts <- tolower(chartr("\u0130\u2019", "i'", enc2utf8(replace(texts, is.na(texts), ""))))
  pairs <- function(run) {
    each <- regmatches(run, gregexpr(".\\p{M}*", run, perl = TRUE))[[1]]
    if (length(each) == 1) each else paste0(head(each, -1), each[-1])
  }
  runs <- regmatches(texts, gregexpr(pattern, texts, perl = TRUE))
  for (at in grep(unspaced, texts, perl = TRUE)) {
    runs[[at]] <- unlist(ifelse(grepl(unspaced, runs[[at]], perl = TRUE), lapply(runs[[at]], pairs), runs[[at]]))
  }
  runs
}

# The table with these columns in the place of one.
in_place_of <- function(data, name, made) {
  if (is.matrix(made)) made <- as.data.frame(made)
  order <- append(setdiff(names(data), name), names(made), after = match(name, names(data)) - 1)
  data[names(made)] <- made
  data[order]
}

# Replaces a text by a column for each of the words that the most training rows hold.
word_columns <- function(data, train, name, most, weight) {
  words <- tokenize(as.character(as_category(data[[name]])))
  held <- table(unlist(lapply(words[rownames(data) %in% rownames(train)], unique)))
  if (length(held) == 0) return(data[setdiff(names(data), name)])
  held <- head(held[order(-held, names(held), method = "radix")], most)
  x <- unclass(table(factor(rep(seq_along(words), lengths(words)), seq_along(words)), factor(unlist(words), names(held))))
  if (weight == "presence") x <- sign(x)
  if (weight == "tfidf") {
    x <- sweep(x, 2, log((1 + sum(!is.na(train[[name]]))) / (1 + c(held))) + 1, "*")
    x <- x / pmax(1, sqrt(rowSums(x^2)))
  }
  in_place_of(data, name, matrix(as.numeric(x), nrow(x), dimnames = list(NULL, paste0(name, "[", names(held), "]"))))
}

# Each level's smoothed mean of y in the training rows. Those rows get theirs from the other four of five folds.
target_means <- function(x, y, numbers, held_out, smoothing) {
  known <- which(!numbers %in% held_out & is.finite(y))
  known <- known[order(numbers[known])]
  level <- match(x, unique(x[known]), nomatch = 0)
  turns <- (rank(level[known], ties.method = "first") - 1) * 0.6180339887498949
  fold <- replace(rep(-1, length(x)), known, floor(5 * (turns - floor(turns))))
  means <- numeric(length(x))
  for (own in unique(fold)) {
    others <- known[fold[known] != own]
    groups <- split(y[others], factor(level[others], 0:max(level)))
    overall <- mean(y[others])
    smoothed <- ifelse(lengths(groups) > 0, (sapply(groups, sum) + smoothing * overall) / (lengths(groups) + smoothing), overall)
    means[fold == own] <- smoothed[level[fold == own] + 1]
  }
  means
}

# Replaces a category by its levels' means of y, or by their shares of each of the classes.
encoded <- function(data, held_out, name, y, smoothing, classes = NULL) {
  means <- function(y) target_means(data[[name]], y, row_numbers(data), held_out, smoothing)
  made <- if (is.null(classes)) cbind(means(y)) else sapply(classes, function(class) means(as.numeric(as_category(y) == class)))
  colnames(made) <- if (length(classes) > 1) paste0(name, "[", classes, "]") else name
  in_place_of(data, name, made)
}

# The formula with each name that is no column standing for the columns name[...], which differ from fold to fold.
with_parts <- function(formula, data) {
  absent <- setdiff(all.vars(formula), names(data))
  parts <- lapply(setNames(nm = absent), function(name) {
    found <- lapply(names(data)[startsWith(names(data), paste0(name, "["))], as.name)
    if (length(found)) call("(", Reduce(function(left, right) call("+", left, right), found))
  })
  formula(terms(eval(do.call(substitute, list(formula, parts))), simplify = TRUE))
}

# Levels as they are, and numbers in ranges of about equal count. Gaps are a group too.
discretised <- function(x, bins) {
  values <- if (is.numeric(x)) sort(x)
  if (length(unique(values)) > bins) {
    edges <- pmin(values[ceiling(length(values) * seq_len(bins - 1) / bins)], rev(unique(values))[2])
    x <- findInterval(x, edges, left.open = TRUE)
  }
  match(x, unique(x))
}

# What x tells of y, in bits and by the chi-square test.
information <- function(x, y) {
  counts <- table(x, y)
  n <- length(x)
  entropy <- function(counts) -sum(counts[counts > 0] / n * log2(counts[counts > 0] / n))
  gain <- entropy(rowSums(counts)) + entropy(colSums(counts)) - entropy(counts)
  by_chance <- outer(rowSums(counts), colSums(counts), Vectorize(function(a, b) {
    cell <- seq_len(min(a, b))
    sum(dhyper(cell, a, n - a, b) * cell / n * log2(cell / a * n / b))
  }))
  test <- if (nrow(counts) > 1) suppressWarnings(chisq.test(counts, correct = FALSE)) else list(statistic = 0, p.value = NA)
  c(adjustedGain = gain - sum(by_chance), informationGain = gain, gainRatio = gain / entropy(rowSums(counts)),
    chiSquare = test$statistic[[1]], pValue = test$p.value)
}

# One row for each input of the formula, the most telling first.
ranked_inputs <- function(formula, data, bins, by) {
  rows <- model.frame(formula, data[!is.na(data[[all.vars(formula)[1]]]), , drop = FALSE], na.action = na.pass)
  groups <- lapply(rows, function(x) discretised(if (is.factor(x)) x else c(unclass(x)), bins))
  measures <- t(sapply(groups[-1], information, groups[[1]]))
  measures[order(-round(measures[, by], 10)), , drop = FALSE]
}
