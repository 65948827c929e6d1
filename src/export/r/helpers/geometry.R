# A function that standardizes any rows as x would be, and leaves out the columns that are constant in x.
scaler <- function(x, standardize = TRUE) {
  if (!standardize) return(data.matrix)
  x <- data.matrix(x)
  centre <- colMeans(x)
  spread <- apply(x, 2, sd)
  function(rows) scale(data.matrix(rows), centre, spread)[, spread > 0, drop = FALSE]
}

# The symmetric matrix of items that have these rows and columns. One triangle may be empty, or all zeros.
symmetric <- function(data, rows, columns, items) {
  places <- match(rows, rownames(data))
  x <- vapply(columns, function(name) if (is.na(name)) NA * places else data[[name]][places], numeric(length(rows)))
  dimnames(x) <- list(items, items)
  is_blank <- function(half) all(x[half] %in% c(0, NA))
  halves <- Filter(is_blank, list(upper.tri(x), lower.tri(x)))
  if (length(halves) == 1) x[halves[[1]]] <- NA
  x[is.na(x)] <- t(x)[is.na(x)]
  (x + t(x)) / 2
}

# Numbers the clusters by first appearance. 0 stays 0.
in_order <- function(clusters) match(clusters, setdiff(clusters, 0), nomatch = 0)

# How well the rows fit their clusters, from -1 to 1.
mean_silhouette <- function(clusters, d) {
  if (max(clusters) == 1) NA else mean(cluster::silhouette(clusters, d)[, "sil_width"])
}

# Turns each axis so that its largest entry is positive, since an axis's sign is arbitrary.
signed <- function(axes) sweep(axes, 2, apply(axes, 2, function(axis) sign(axis[which.max(abs(axis))])), "*")

# The axes, with those of these numbers reversed.
flipped <- function(axes, numbers) sweep(axes, 2, ifelse(seq_len(ncol(axes)) %in% numbers, -1, 1), "*")

# A map, centred, turned and mirrored to lie as near as it can to another (orthogonal Procrustes).
aligned_to <- function(reference, map) {
  map <- sweep(map, 2, colMeans(map))
  parts <- svd(crossprod(map, reference))
  map %*% parts$u %*% t(parts$v)
}

# Moves a map's points to lessen its stress, by the Guttman transform (SMACOF).
smacof <- function(d, map, iterations) {
  d <- as.matrix(d)
  for (iteration in seq_len(iterations)) {
    ratios <- d / as.matrix(dist(map))
    ratios[!is.finite(ratios)] <- 0
    earlier <- map
    map <- (rowSums(ratios) * map - ratios %*% map) / nrow(map)
    if (sum((map - earlier)^2) < 1e-10 * sum(map^2)) break
  }
  map
}

# Kruskal's stress: how far a map's distances lie from d, or from the nearest values that are in the order of d.
stress <- function(d, map, by_order = FALSE) {
  apart <- c(dist(map))
  if (!by_order) return(sqrt(sum((apart - d)^2) / sum(d^2)))
  apart <- apart[order(d, apart)]
  sqrt(sum((apart - isoreg(apart)$yf)^2) / sum(apart^2))
}

# Draws a map's first two axes, with the points' names where they are few.
plot_map <- function(map) {
  axes <- cbind(map, 0)[, 1:2]
  plot(axes, asp = 1, xlab = "Axis 1", ylab = "Axis 2")
  if (nrow(map) <= 100) text(axes, labels = rownames(map), pos = 3, xpd = TRUE)
}

# Correspondence analysis of a cross-table: each axis's inertia, and the principal coordinates of its rows, then columns.
correspondence <- function(counts) {
  shares <- unclass(proportions(counts[rowSums(counts) > 0, colSums(counts) > 0]))
  expected <- outer(rowSums(shares), colSums(shares))
  parts <- svd((shares - expected) / sqrt(expected))
  axes <- which(parts$d > 1e-10)
  standard <- rbind(parts$u / sqrt(rowSums(shares)), parts$v / sqrt(colSums(shares)))[, axes, drop = FALSE]
  rownames(standard) <- unlist(dimnames(shares))
  list(inertia = parts$d[axes]^2, points = signed(sweep(standard, 2, parts$d[axes], "*")))
}

# 1 for a yes or any number but 0, and 0 for a no or 0.
presence <- function(rows) {
  has <- function(x) if (is.numeric(x)) x != 0 else grepl("^(yes|y|true)$", x, ignore.case = TRUE)
  data.matrix(replace(rows, TRUE, lapply(rows, has)), rownames.force = TRUE)
}

# Each row over its length. A row of zeros stays.
unit_rows <- function(x) x / pmax(sqrt(rowSums(x^2)), .Machine$double.xmin)

# 1 less the cosines between rows. Two rows of zeros are alike.
cosine_distances <- function(x) {
  is_zero <- rowSums(x != 0) == 0
  as.dist(pmax(1 - tcrossprod(unit_rows(x)) - outer(is_zero, is_zero), 0))
}
