# Each row's number in the file, which R keeps as its name through filters and splits.
row_numbers <- function(data) as.integer(rownames(data))

# The rows that a step may learn from.
training_rows <- function(data, held_out) droplevels(data[!row_numbers(data) %in% held_out, , drop = FALSE])

# Whether x equals any of the others. For a gap that is unknown.
is_in <- function(x, ...) Reduce(`|`, lapply(list(...), function(choice) x == choice))

# Whether the part occurs in the text.
contains <- function(text, part) {
  ifelse(is.na(text) | is.na(part), NA, mapply(grepl, part, text, fixed = TRUE, USE.NAMES = FALSE))
}

# The commonest value. Of equals, the first in order.
commonest <- function(x) {
  values <- sort(unique(x))
  values[which.max(tabulate(match(x, values)))][1]
}

# The median, or the commonest level.
typical <- function(x) if (is.factor(x)) commonest(x) else median(x, na.rm = TRUE)

# A factor of these values, in the default order unless the old factor had an order of its own.
levelled_like <- function(values, old, levels) {
  is_default <- identical(levels(old), levels(as_category(levels(old))))
  if (is_default) as_category(values) else droplevels(factor(values, unique(levels)))
}

# x with the value in the chosen places. A factor gains it as a level.
put <- function(x, where, value) {
  if (!is.factor(x)) return(replace(x, where, value))
  value <- as.character(value)
  levelled_like(replace(as.character(x), where, value), x, c(levels(x), value))
}

# Fills a column's gaps by a linear model of the inputs, or with its commonest level.
regression_fill <- function(data, train, name, inputs) {
  gaps <- is.na(data[[name]])
  if (!is.numeric(data[[name]])) return(put(data[[name]], gaps, typical(train[[name]])))
  filled <- function(rows) {
    columns <- lapply(setdiff(inputs, name), function(j) put(rows[[j]], is.na(rows[[j]]), typical(train[[j]])))
    do.call(cbind, c(list(rep(1, nrow(rows))), columns))
  }
  known <- train[!is.na(train[[name]]), , drop = FALSE]
  slopes <- lm.fit(filled(known), known[[name]])$coefficients
  ifelse(gaps, drop(filled(data) %*% replace(slopes, is.na(slopes), 0)), data[[name]])
}

# Renames levels. Those that get the same name merge.
recode <- function(x, from, to) {
  x <- as_category(x)
  renamed <- ifelse(levels(x) %in% from, to[match(levels(x), from)], levels(x))
  levelled_like(renamed[x], x, renamed)
}

# Moves these levels to the front. The first is the reference level.
levels_first <- function(x, first) factor(x, union(intersect(first, levels(x)), levels(x)))

# Merges the levels that are rare in the training rows.
lump <- function(x, train, least_share, most, other) {
  shares <- proportions(table(as_category(train)))
  common <- names(shares)[shares >= least_share & rank(-shares, ties.method = "first") <= most]
  rare <- setdiff(levels(as_category(x)), common)
  recode(x, rare, rep(other, length(rare)))
}

# Whether x lies so many interquartile ranges beyond the training rows' quartiles. If those coincide, nothing does.
beyond_iqr <- function(x, train, limit) {
  if (isTRUE(IQR(train, na.rm = TRUE) == 0)) return(logical(length(x)))
  fences <- quantile(train, c(0.25, 0.75), na.rm = TRUE) + c(-limit, limit) * IQR(train, na.rm = TRUE)
  (x < fences[1] | x > fences[2]) %in% TRUE
}

# Whether x lies so many standard deviations from the training rows' mean.
beyond_zscore <- function(x, train, limit) {
  (abs(x - mean(train, na.rm = TRUE)) > limit * sd(train, na.rm = TRUE)) %in% TRUE
}

# A change of origin and unit, and its inverse.
rescaling <- function(origin, unit) {
  force(origin)
  if (!isTRUE(unit > 0)) unit <- 1
  list(apply = function(x) (x - origin) / unit, undo = function(x) x * unit + origin)
}

# The rescaling that gives the training rows mean 0 and standard deviation 1.
zscore <- function(train) rescaling(mean(train, na.rm = TRUE), sd(train, na.rm = TRUE))

# The rescaling that takes the training rows from 0 to 1.
minmax <- function(train) rescaling(min(train, na.rm = TRUE), diff(range(train, na.rm = TRUE)))

# "up to 2", "2 to 5", "over 5".
range_names <- function(edges, digits = 4) {
  if (length(edges) == 0) return("all")
  shown <- sprintf("%.15g", signif(edges, pmax(digits, nchar(sprintf("%.0f", abs(edges))))))
  if (anyDuplicated(shown) && digits < 15) return(range_names(edges, digits + 1))
  make.unique(c(paste(c("up", head(shown, -1)), "to", shown), paste("over", tail(shown, 1))))
}

# Cuts x at edges from the training rows. A value on an edge goes to the lower bin.
cut_bins <- function(x, train, bins, by, labels = NULL) {
  train <- na.omit(train)
  shares <- seq_len(bins - 1) / bins
  edges <- if (by == "quantile") quantile(train, shares) else min(train) + shares * diff(range(train))
  edges <- edges[edges < max(train)]
  labels <- if (is.null(labels)) range_names(unique(edges)) else labels[which(c(!duplicated(edges), TRUE))]
  factor(labels[findInterval(x, unique(edges), left.open = TRUE) + 1], labels)
}

# Replaces a column by a 0/1 column for each level of the training rows.
dummies <- function(data, train, name) {
  found <- levels(as_category(train[[name]]))
  made <- lapply(found, function(level) as.numeric(as_category(data[[name]]) == level))
  in_place_of(data, name, setNames(made, sprintf("%s[%s]", name, found)))
}

# The parts of each text between separators, as columns. The last takes all that is left.
split_text <- function(x, separator, parts) {
  rest <- as.character(x)
  lapply(seq_len(parts), function(part) {
    if (separator == " ") rest <<- trimmed(rest)
    cut <- if (part < parts) regexpr(separator, rest, fixed = TRUE) else rep(-1, length(rest))
    piece <- trimmed(as.character(ifelse(cut < 0, rest, substr(rest, 1, cut - 1))))
    rest <<- as.character(ifelse(cut < 0, NA, substr(rest, cut + nchar(separator), nchar(rest))))
    as_category(blank_to_gap(piece))
  })
}

# Texts end to end. A gap among them gives a gap.
concat <- function(...) {
  parts <- lapply(list(...), function(x) as.character(as_category(if (is.logical(x)) as.numeric(x) else x)))
  blank_to_gap(replace(do.call(paste0, parts), Reduce(`|`, lapply(parts, is.na)), NA))
}

# An empty text is a gap.
blank_to_gap <- function(x) replace(x, x %in% "", NA)

# The characters from one place to another, counted from 1.
text_between <- function(text, from, to = 1e9) blank_to_gap(substring(text, pmin(pmax(from, 1), 1e9), pmin(pmax(to, 0), 1e9)))

# Replaces every occurrence of a plain text.
replace_text <- function(text, part, new) {
  one <- function(text, part, new) {
    if (anyNA(c(text, part, new))) return(NA_character_)
    if (part != "") regmatches(text, gregexpr(part, text, fixed = TRUE)) <- new
    text
  }
  blank_to_gap(as.character(mapply(one, text, part, new, USE.NAMES = FALSE)))
}

# The sum of each row's values that are present.
row_sum <- function(...) {
  values <- cbind(...)
  replace(rowSums(replace(values, !is.finite(values), 0)), rowSums(is.finite(values)) == 0, NA)
}

# The mean of each row's values that are present.
row_mean <- function(...) row_sum(...) / rowSums(is.finite(cbind(...)))

# The start of the span of so many months, or so many seconds from a Monday, that a day count lies in.
floor_date <- function(count, months = NULL, seconds = NULL) {
  if (is.null(months)) return(floor(round((count + 3) * 86400, 3) / seconds) * seconds / 86400 - 3)
  date <- as.POSIXlt(from_days(count))
  days(ISOdate(1900 + date$year, 1 + date$mon %/% months * months, 1, 0, tz = "UTC"))
}

# The whole spans of so many months, or so many seconds, from one day count to another.
date_diff <- function(from, to, months = NULL, seconds = NULL) {
  if (is.null(months)) return(trunc(round((to - from) * 86400, 3) / seconds))
  place <- function(count) with(unclass(as.POSIXlt(from_days(count))), 32 * (12 * year + mon) + mday + count %% 1)
  trunc(round((place(to) - place(from)) * 86400, 3) / (32 * 86400 * months))
}
