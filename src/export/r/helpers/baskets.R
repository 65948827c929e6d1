# The items that a column puts in rows: its values, after a prefix. A basket has one item of each `kind` at most.
items_named <- function(x, prefix = "", kind = NULL) {
  row <- which(!is.na(x))
  item <- sprintf("%s%s", prefix, as.character(as_category(x))[row])
  data.frame(row, item, kind = if (is.null(kind)) item else rep(kind, length(row)))
}

# The column's name as an item, in the rows where it is set.
items_flagged <- function(x, name) {
  set <- if (is.numeric(x)) x > 0 else grepl("^(1|true|t|yes|y)$", x, ignore.case = TRUE)
  items_named(ifelse(set, name, NA_character_))
}

# The items of lists, which may stand in brackets and quotes.
items_listed <- function(x, separator) {
  x <- as.character(as_category(x))
  bracketed <- grepl("^\\[.*\\]$", x)
  parts <- strsplit(ifelse(bracketed, substr(x, 2, nchar(x) - 1), x), separator, fixed = TRUE)
  row <- rep(seq_along(parts), lengths(parts))
  item <- trimmed(as.character(unlist(parts)))
  item[bracketed[row]] <- sub("^([\"'])(.*)\\1$", "\\2", item[bracketed[row]])
  data.frame(row, item, kind = item)[!is.na(item) & nzchar(item), ]
}

# Rows with the same key are one basket, in which an item counts once.
as_baskets <- function(key, ...) {
  of_row <- match(key, unique(key[!is.na(key)]))
  held <- rbind(...)
  held <- data.frame(basket = of_row[held$row], held[c("item", "kind")])
  list(of_row = of_row, count = max(0, of_row, na.rm = TRUE), held = unique(held[!is.na(held$basket), ]))
}

# Every rule that reaches both thresholds. The package arules does the same much faster, with apriori(minlen = 2).
association_rules <- function(baskets, support, confidence, most_items) {
  items <- sort(unique(baskets$held$item), method = "radix")
  counts <- new.env()
  grow <- function(set, basket, item) {
    sizes <- tabulate(item, length(items))
    frequent <- sizes > 0 & sizes / baskets$count >= support
    for (last in which(frequent)) {
      counts[[toString(c(set, last))]] <- sizes[last]
      if (length(set) + 1 == most_items) next
      kept <- item > last & frequent[item] & basket %in% basket[item == last]
      grow(c(set, last), basket[kept], item[kept])
    }
  }
  grow(integer(), baskets$held$basket, match(baskets$held$item, items))
  count_of <- function(sets) vapply(sets, function(set) as.numeric(counts[[toString(set)]]), 0)
  sets <- Filter(function(set) length(set) > 1, lapply(strsplit(ls(counts), ", "), as.integer))
  sets <- sets[order(lengths(sets))]
  then <- as.integer(unlist(sets))
  given <- Map(setdiff, rep(sets, lengths(sets)), then)
  count <- rep(count_of(sets), lengths(sets))
  right <- count / count_of(given)
  best <- new.env()
  redundant <- vapply(seq_along(then), function(rule) {
    key <- function(set) toString(c(set, then[rule]))
    set <- given[[rule]]
    shorter <- if (length(set) > 1) max(vapply(seq_along(set), function(i) best[[key(set[-i])]], 0)) else 0
    best[[key(set)]] <- max(shorter, right[rule])
    shorter >= right[rule]
  }, TRUE)
  all <- baskets$count
  expected <- count_of(given) * count_of(then)
  rules <- data.frame(
    `if` = vapply(given, function(set) toString(items[set]), ""), then = items[then], length = lengths(given) + 1,
    count, support = count / all, confidence = right, lift = count * all / expected,
    leverage = (count * all - expected) / all^2,
    conviction = count_of(given) * (all - count_of(then)) / (all * (count_of(given) - count)),
    redundant, check.names = FALSE
  )
  rules$conditions <- lapply(given, function(set) items[set])
  rules$kind <- baskets$held$kind[match(rules$then, baskets$held$item)]
  rules[right >= confidence, ]
}

# The rules to list, strongest first.
listed_rules <- function(rules, by, hide_redundant, in_if = character(), in_then = character()) {
  about <- vapply(rules$conditions, function(items) any(items %in% in_if), TRUE) | rules$then %in% in_then
  rules <- rules[(about | length(c(in_if, in_then)) == 0) & !(hide_redundant & rules$redundant), ]
  rules <- rules[order(-replace(rules[[by]], is.nan(rules[[by]]), 1), -rules$count), 1:9]
  rules[c("if", "then")] <- lapply(rules[c("if", "then")], as_category)
  rules$conviction <- as_column(rules$conviction)
  `rownames<-`(rules, NULL)
}

# For each row, the rules behind its basket's best suggestions: the most confident with a lift above 1.
suggesting_rules <- function(rules, baskets, most) {
  held <- baskets$held
  offered <- held[c("basket", "kind")]
  found <- matrix(NA_integer_, baskets$count, most)
  filled <- integer(baskets$count)
  for (rule in intersect(order(-rules$confidence, -rules$lift), which(rules$lift > 1 & !rules$redundant))) {
    open <- Reduce(intersect, lapply(rules$conditions[[rule]], function(item) held$basket[held$item == item]))
    open <- setdiff(open[filled[open] < most], offered$basket[offered$kind == rules$kind[rule]])
    filled[open] <- filled[open] + 1
    found[cbind(open, filled[open])] <- rule
    offered <- rbind(offered, data.frame(basket = open, kind = rep(rules$kind[rule], length(open))))
  }
  found[baskets$of_row, , drop = FALSE]
}

# For each word, the texts that hold it and its occurrences.
commonest_words <- function(words, skipped) {
  word <- setdiff(unlist(words), skipped)
  times <- function(all) tabulate(match(all, word), length(word))
  found <- data.frame(word = as.character(word), rows = times(unlist(lapply(words, unique))), count = times(unlist(words)))
  found[order(-found$rows, found$word, method = "radix"), ]
}

# For each group, the words that more of its texts hold than of the others, by Dunning's log-likelihood ratio.
marking_words <- function(words, group, skipped) {
  all <- commonest_words(words[!is.na(group)], skipped)
  total <- as.numeric(sum(!is.na(group)))
  lapply(split(words, group, drop = TRUE), function(own) {
    found <- commonest_words(own, skipped)
    held <- as.numeric(all$rows[match(found$word, all$word)])
    size <- length(own)
    seen <- cbind(found$rows, size - found$rows, held - found$rows, total - size - held + found$rows)
    expected <- cbind(size * held, size * (total - held), (total - size) * held, (total - size) * (total - held)) / total
    found$g2 <- 2 * rowSums(ifelse(seen > 0, seen * log(seen / expected), 0))
    found <- found[found$rows > 1 & found$rows > expected[, 1] & found$g2 >= 3.84, ]
    found[order(-found$g2), ]
  })
}
