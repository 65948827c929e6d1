# A function that gives rows as numbers, with a dummy for each level that x has. Numbers are standardized as in x.
dummy_coder <- function(x, standardize = TRUE) {
  function(rows) {
    do.call(cbind, lapply(names(x), function(name) {
      if (is.factor(x[[name]])) return(1 * outer(as.character(rows[[name]]), unique(as.character(x[[name]])), "=="))
      known <- as.numeric(x[[name]])
      if (sd(known) > 0) (as.numeric(rows[[name]]) - mean(known)) / if (standardize) sd(known) else 1
    }))
  }
}

# Each row's Mahalanobis distance from the mean of x, without the columns that the others determine.
mahalanobis_scores <- function(rows, x) {
  kept <- with(qr(scale(x, scale = FALSE)), pivot[seq_len(rank)])
  x <- x[, kept, drop = FALSE]
  sqrt(mahalanobis(rows[, kept, drop = FALSE], colMeans(x), cov(x)))
}

# Each row's local outlier factor among the rows of x. Ties are neighbours too, and so is the nearest different row.
lof_scores <- function(rows, x, k) {
  k <- min(k, nrow(x) %/% 2)
  around <- function(row) {
    apart <- sqrt(colSums((t(x) - row)^2))
    apart[match(0, apart, 0)] <- Inf
    reach <- max(sort(apart, partial = k)[k], min(apart[apart > 0]))
    near <- which(apart <= reach * (1 + 1e-9))
    list(near = near, apart = apart[near], reach = reach)
  }
  known <- apply(x, 1, around)
  reaches <- vapply(known, `[[`, 0, "reach")
  mean_reach <- function(one) mean(pmax(reaches[one$near], one$apart))
  density <- 1 / vapply(known, mean_reach, 0)
  vapply(if (identical(rows, x)) known else apply(rows, 1, around), function(one) mean_reach(one) * mean(density[one$near]), 0)
}

# The depth at which each row is isolated by one random tree of x. A gap follows the larger branch.
isolation_depths <- function(rows, x, limit) {
  varies <- names(x)[vapply(x, function(values) length(unique(na.omit(values))) > 1, NA)]
  if (limit == 0 || !length(varies) || !nrow(rows)) return(rep(average_depth(nrow(x)), nrow(rows)))
  name <- varies[sample.int(length(varies), 1)]
  if (is.factor(x[[name]])) {
    present <- unique(as.character(na.omit(x[[name]])))
    lefts <- sample(present, sample.int(length(present) - 1, 1))
    side <- function(values) ifelse(is.na(values), NA, ifelse(values %in% lefts, 1, ifelse(values %in% present, 2, 0)))
  } else {
    ends <- range(as.numeric(x[[name]]), na.rm = TRUE)
    cut <- runif(1, ends[1], ends[2])
    side <- function(values) 1 + (as.numeric(values) > cut)
  }
  own <- side(x[[name]])
  sides <- side(rows[[name]])
  own[is.na(own)] <- sides[is.na(sides)] <- which.max(tabulate(own, 2))
  depths <- rep(1, nrow(rows))
  for (branch in 1:2) {
    taken <- sides == branch
    depths[taken] <- 1 + isolation_depths(rows[taken, , drop = FALSE], x[own == branch, , drop = FALSE], limit - 1)
  }
  depths
}

# The mean depth of a failed search in a binary tree of n keys.
average_depth <- function(n) if (n <= 2) n - 1 else 2 * (log(n - 1) - digamma(1)) - 2 * (n - 1) / n

# Each row's score from an isolation forest of x.
isolation_scores <- function(rows, x, trees, size) {
  size <- min(size, nrow(x))
  depths <- 0
  for (tree in seq_len(trees)) depths <- depths + isolation_depths(rows, x[sample(nrow(x), size), , drop = FALSE], ceiling(log2(size)))
  2^(-depths / trees / average_depth(size))
}
