# Each row's group: the combinations of the columns' values, numbered in order of first appearance.
group_numbers <- function(data, by) {
  key <- do.call(paste, c(list(rep("", nrow(data))), unname(lapply(data[by], function(x) match(x, x)))))
  match(key, unique(key))
}

# A row for each group, with the columns that tell the groups apart.
group_keys <- function(data, by, group) {
  keys <- data[!duplicated(group), by, drop = FALSE]
  rownames(keys) <- NULL
  keys
}

# A column as Assay holds it: without unused levels, and with gaps for what is not finite.
as_column <- function(x) if (is.factor(x)) droplevels(x) else replace(x, !is.finite(x), NA)

# Makes a statistic skip gaps, and give a gap where nothing else is left.
of_present <- function(statistic) function(x) if (all(is.na(x))) x[NA_integer_] else statistic(x[!is.na(x)])

# The figures for each group's values, end to end.
per_group <- function(x, group, figure) {
  if (length(x) == 0) return(figure(x)[0])
  as_column(do.call(c, unname(lapply(split(x, group), figure))))
}

# A row for each combination of `by`, and a column for each heading.
pivot_wide <- function(data, by, headings, values, statistic, unnamed) {
  group <- group_numbers(data, by)
  wide <- group_keys(data, by, group)
  headings <- addNA(droplevels(as_category(headings)), ifany = TRUE)
  for (level in seq_len(nlevels(headings))) {
    rows <- as.integer(headings) == level
    cells <- per_group(values[rows], group[rows], statistic)
    name <- levels(headings)[level]
    wide[[if (is.na(name)) unnamed else name]] <- cells[match(seq_len(nrow(wide)), sort(unique(group[rows])))]
  }
  wide
}

# A row for each cell of the columns, row by row.
pivot_long <- function(data, columns, names_to, values_to) {
  rows <- rep(seq_len(nrow(data)), each = length(columns))
  places <- rep(seq_along(columns), nrow(data))
  long <- data[rows, setdiff(names(data), columns), drop = FALSE]
  rownames(long) <- NULL
  cells <- unname(as.list(data[columns]))
  empty <- vapply(cells, function(x) all(is.na(x)), TRUE)
  cells[empty] <- list(cells[[which.min(empty)]][rep(NA_integer_, nrow(data))])
  values <- do.call(c, cells)[(places - 1) * nrow(data) + rows]
  long[[names_to]] <- factor(columns[places], columns)
  long[[values_to]] <- if (is.factor(values)) as_category(as.character(values)) else values
  long
}

# A figure along each group's values in order of time, back in the rows' own places.
along_series <- function(x, group, figure, time = seq_along(x)) {
  rows <- order(group, xtfrm(time))
  per_group(x[rows], group[rows], figure)[order(rows)]
}

# The value so many places earlier, or for a negative number later.
shifted <- function(x, places) {
  from <- seq_along(x) - places
  x[replace(from, from < 1, NA)]
}

# The change from so many places earlier. Dates count in days.
change_over <- function(x, places) {
  (as.numeric(x) - as.numeric(shifted(x, places))) / if (inherits(x, "POSIXct")) 86400 else 1
}

# The sum of the window that ends at each place, once it is full.
rolling_sum <- function(x, size) {
  if (length(x) < size) rep(NA_real_, length(x)) else as.numeric(stats::filter(x, rep(1, size), sides = 1))
}

# Each gap takes the last value before it.
fill_down <- function(x) {
  latest <- cummax(seq_along(x) * !is.na(x))
  x[replace(latest, latest == 0, NA)]
}

# Analyses take the rows by their numbers, so a sort changes no result.
by_row_number <- function(data) data[order(row_numbers(data)), , drop = FALSE]
