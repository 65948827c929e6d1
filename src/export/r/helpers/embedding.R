# How near each point's k nearest on the map are in x, by their ranks. Past 10,000 points a sample is judged.
trustworthiness <- function(x, map, k = min(10, ceiling(nrow(x) / 2) - 1)) {
  n <- nrow(x)
  excess <- vapply(if (n > 10000) sample(n, 2000) else seq_len(n), function(i) {
    apart <- colSums((t(x) - x[i, ])^2)
    near <- setdiff(order(colSums((t(map) - map[i, ])^2)), i)[seq_len(k)]
    sum(pmax(0, vapply(near, function(j) sum(apart < apart[j]), 0) - k))
  }, 0)
  1 - 2 * mean(excess) / (k * (2 * n - 3 * k - 1))
}

# Places rows on a map of the rows of x, at the median of their five nearest. A copy of one takes its place.
place_by_neighbours <- function(rows, x, map) {
  t(apply(rows, 1, function(row) {
    apart <- colSums((t(x) - row)^2)
    apply(map[head(order(apart), if (min(apart) == 0) 1 else 5), , drop = FALSE], 2, median)
  }))
}
