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
