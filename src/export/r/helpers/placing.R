# Joins new columns to the rows with the same numbers. Other rows get gaps.
add_columns <- function(data, added) {
  data[names(added)] <- added[match(rownames(data), rownames(added)), , drop = FALSE]
  data
}

# A matrix as the columns PC1, PC2 and so on.
numbered_columns <- function(x, rows, into) setNames(data.frame(unname(x), row.names = rows), paste0(into, seq_len(ncol(x))))

# A name for each cluster, or an empty one. Each goes to the cluster that has most of its rows, the surest first.
cluster_names <- function(clusters, rows, named) {
  count <- max(clusters)
  share_in_each <- function(one) tabulate(clusters[rows %in% one$rows], count) / max(1, sum(rows %in% one$rows))
  shares <- matrix(vapply(named, share_in_each, numeric(count)), count)
  found <- character(count)
  while (any(shares > 0)) {
    best <- arrayInd(which.max(shares), dim(shares))
    found[best[1]] <- named[[best[2]]]$name
    shares[best[1], ] <- shares[, best[2]] <- 0
  }
  found
}

# Clusters as a factor, by their names where they have any. Noise comes last.
named_clusters <- function(clusters, names) {
  numbers <- c(seq_len(max(0, clusters, na.rm = TRUE)), 0)
  labels <- replace(as.character(numbers), which(nzchar(names)), names[nzchar(names)])
  droplevels(factor(clusters, numbers, labels[seq_along(numbers)]))
}

# Clusters as one column.
cluster_column <- function(clusters, rows, into, names = NULL) {
  setNames(data.frame(named_clusters(unname(clusters), names), row.names = rows), into)
}

# Each row's probability of each of a mixture's clusters, which are in order of first appearance.
memberships <- function(mixture, x) {
  predict(mixture, x)$z[, union(mixture$classification, seq_len(mixture$G)), drop = FALSE]
}

# Those probabilities as columns.
membership_columns <- function(shares, rows, into, names = NULL) {
  clusters <- named_clusters(seq_len(ncol(shares)), names)
  setNames(data.frame(unname(shares), row.names = rows), paste0(into, "[", clusters, "]"))
}

# A function for the distances from one row to others. A power of 2 is Euclidean, and of 1 Manhattan.
minkowski_from <- function(p) function(row, others) colSums(abs(t(others) - row)^p)^(1 / p)

# The cosine distances from one row to others.
cosine_from <- function(row, others) {
  if (any(row != 0)) c(1 - unit_rows(others) %*% row / sqrt(sum(row^2))) else as.numeric(rowSums(others != 0) > 0)
}

# Jaccard's distances from one row of ones and zeros to others.
jaccard_from <- function(row, others) colSums(t(others) != row) / pmax(colSums(t(others) | row), 1)

# A function for Gower's distances from one row to others, with each number's range taken from x.
gower_from <- function(x, is_category) {
  span <- apply(x, 2, function(values) diff(range(values, na.rm = TRUE)))
  function(row, others) {
    parts <- abs(t(others) - row) / ifelse(span > 0, span, 1)
    parts[is_category, ] <- parts[is_category, ] > 0
    means <- colMeans(parts, na.rm = TRUE)
    replace(means, is.nan(means), 1)
  }
}

# For each row of x, the label of the nearest exemplar, or 0 if none is within reach.
nearest <- function(x, exemplars, labels, apart, within = Inf) {
  apply(x, 1, function(row) {
    distances <- apart(row, exemplars)
    if (any(distances <= within)) labels[which.min(distances)] else 0
  })
}

# Each cluster's row that is nearest in sum to its others.
medoids <- function(d, clusters) {
  d <- as.matrix(d)
  sapply(split(seq_along(clusters), clusters), function(own) own[which.min(colSums(d[own, own, drop = FALSE]))])
}

# Places rows on a map of the rows of x, from their distances to those (Gower's formula for adding a point).
place_on_map <- function(rows, x, map, apart) {
  squares <- function(some) t(apply(some, 1, apart, x))^2
  centred <- scale(map, scale = FALSE)
  axes <- -sweep(squares(rows), 2, colMeans(squares(x))) %*% centred %*% solve(crossprod(centred)) / 2
  sweep(axes, 2, colMeans(map), "+")
}

# Moves each row from its place in axes to where its distances to the map's points are best kept.
settle_on_map <- function(axes, rows, x, map, apart) {
  misfit <- function(point, wanted) sum((sqrt(colSums((t(map) - point)^2)) - wanted)^2)
  for (i in seq_len(nrow(rows))) axes[i, ] <- optim(axes[i, ], misfit, wanted = apart(rows[i, ], x), method = "BFGS")$par
  axes
}
