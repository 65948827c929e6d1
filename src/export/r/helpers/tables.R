# A key as text, without what differs only in letter case, spaces or leading zeros.
loose_key <- function(x) {
  if (is.numeric(x)) x <- ifelse(is.na(x), NA, sprintf(ifelse((x %% 1) %in% 0, "%.0f", "%.15g"), x))
  x <- as_category(x)
  key <- tolower(gsub("[\t-\r\\p{Z}\ufeff]+", " ", trimmed(levels(x)), perl = TRUE))
  whole <- grepl("^[0-9]+$", key)
  unpadded <- sub("^0+(?=[0-9])", "", key, perl = TRUE)
  short <- grepl("^[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)$", key) & nchar(unpadded) <= 15
  key[whole] <- unpadded[whole]
  key[short] <- sprintf("%.15g", as.numeric(key[short]) + 0)
  replace(key, key == "", NA)[x]
}

# For two lists of key columns, a code for each row that its matches share. A gap matches nothing.
key_codes <- function(here, there) {
  cells <- function(x) if (is.factor(x)) as.character(x) else as.vector(x)
  coded <- function(keys) {
    places <- unname(Map(function(x, known) match(cells(x), cells(known), incomparables = NA), keys, there))
    replace(do.call(paste, places), Reduce(`|`, lapply(places, is.na)), NA)
  }
  known <- unique(na.omit(coded(there)))
  list(here = match(coded(here), known), there = match(coded(there), known), count = length(known))
}

# Some rows of a table, which may repeat, or be gaps for NA. They are numbered anew.
gathered <- function(data, rows) list2DF(lapply(data, function(x) x[rows, drop = TRUE]), length(rows))

# Tables one under another, with their columns matched by name. Parts of different types become text.
stack_tables <- function(tables) {
  stacked <- function(name) {
    parts <- lapply(unname(tables), `[[`, name)
    filled <- vapply(parts, function(x) !all(is.na(x)), TRUE)
    first <- c(parts[filled], Filter(Negate(is.null), parts))[[1]]
    parts[!filled] <- lapply(tables[!filled], function(data) first[rep(NA_integer_, nrow(data))])
    types <- vapply(parts, function(x) if (is.numeric(x)) "number" else class(x)[1], "")
    if (!is.factor(first) && all(types == types[1])) return(do.call(c, parts))
    as_category(unlist(lapply(parts, function(x) as.character(as_category(x)))))
  }
  list2DF(sapply(unique(unlist(lapply(tables, names))), stacked, simplify = FALSE), sum(vapply(tables, nrow, 0L)))
}

# The rows of several tables. The column named in source says which of the titles each came from.
append_tables <- function(tables, source = NULL, titles = NULL) {
  data <- stack_tables(tables)
  if (!is.null(source)) data[[source]] <- droplevels(factor(rep(titles, vapply(tables, nrow, 0L)), unique(titles)))
  data
}

# A left, inner, full or anti join, which adds the other table's columns under the names in into.
# Rows keep their order, and their numbers unless some may be repeated or added.
join_tables <- function(data, other, by, by_other = by, keep = "left", columns = character(), into = columns,
                        many = FALSE, key = identity) {
  codes <- key_codes(lapply(data[by], key), lapply(other[by_other], key))
  if (keep == "anti") return(droplevels(data[is.na(codes$here), , drop = FALSE]))
  if (!many && anyDuplicated(na.omit(codes$there))) stop("A key repeats in the other table.", call. = FALSE)
  matches <- split(seq_len(nrow(other)), factor(codes$there, seq_len(codes$count)))[codes$here]
  if (keep != "inner") matches[is.na(codes$here)] <- NA_integer_
  rows <- rep(seq_len(nrow(data)), lengths(matches))
  joined <- if (many || keep == "full") gathered(data, rows) else droplevels(data[rows, , drop = FALSE])
  joined[into] <- gathered(other[columns], as.integer(unlist(matches, use.names = FALSE)))
  rest <- which(!codes$there %in% na.omit(codes$here))
  if (keep != "full" || length(rest) == 0) return(joined)
  stack_tables(list(joined, setNames(gathered(other[c(by_other, columns)], rest), c(by, into))))
}
