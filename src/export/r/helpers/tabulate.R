# A figure for each cell of a pivot table, and for its subtotals and totals, each from its own rows.
# `down` and `across` are data frames of the columns that group the rows.
pivot_table <- function(values, down, across, statistic) {
  tiers <- function(keys) {
    keys <- lapply(unname(keys), function(x) {
      x <- addNA(factor(x), ifany = TRUE)
      factor(x, levels(x), ifelse(is.na(levels(x)), "(missing)", levels(x)), exclude = NULL)
    })
    within <- lapply(rev(seq_along(keys)), function(n) interaction(keys[seq_len(n)], drop = TRUE, sep = " / ", lex.order = TRUE))
    c(within, list(factor(rep("Total", length(values)))))
  }
  figure <- function(x) if (inherits(y <- statistic(x), c("Date", "POSIXct"))) format(y) else y
  do.call(rbind, lapply(tiers(down), function(rows) {
    do.call(cbind, lapply(tiers(across), function(columns) tapply(values, list(rows, columns), figure)))
  }))
}

# The cells as shares of the totals in the last column (1), in the last row (2), or of the whole.
pivot_shares <- function(cells, margin = 0) {
  if (margin == 0) return(cells / cells[length(cells)])
  sweep(cells, margin, if (margin == 1) cells[, ncol(cells)] else cells[nrow(cells), ], "/")
}

# A column's figures overall and in each group, and the p-value of a test that the groups differ.
describe_by <- function(x, numbers, group = NULL, tests = FALSE) {
  if (all(x %in% c(0, 1, NA))) x <- factor(x)
  figures <- function(x) {
    if (is.factor(x)) return(c(table(x), missing = sum(is.na(x))))
    c(mean = mean(x, na.rm = TRUE), sd = sd(x, na.rm = TRUE), quantile(x, 1:3 / 4, na.rm = TRUE), missing = sum(is.na(x)))
  }
  parts <- c(list(Overall = x), if (!is.null(group)) split(x, addNA(group, ifany = TRUE)))
  result <- list(figures = do.call(cbind, lapply(parts, figures)))
  if (tests) result$p <- tryCatch(test_by(x, group, numbers)$p.value, error = function(error) NA)
  result
}

# The test that suits a column's summary.
test_by <- function(x, group, numbers) {
  both <- droplevels(na.omit(data.frame(x, group)))
  if (is.factor(x)) {
    test <- suppressWarnings(chisq.test(both$group, both$x, correct = FALSE))
    if (all(test$expected >= 5)) return(test)
    return(tryCatch(fisher.test(test$observed), error = function(error) test))
  }
  centred <- na.omit(x) - mean(x, na.rm = TRUE)
  skewed <- isTRUE(abs(mean(centred^3) / mean(centred^2)^1.5) >= 1)
  two <- nlevels(both$group) == 2
  if (numbers == "mean" || (numbers == "auto" && !skewed)) return(if (two) t.test(x ~ group, both) else oneway.test(x ~ group, both))
  if (two) suppressWarnings(wilcox.test(x ~ group, both)) else kruskal.test(x ~ group, both)
}
