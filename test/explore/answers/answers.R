# Writes answers.json: small random tables with what R says of them. Run it in this folder.
library(jsonlite)
set.seed(1)
draw <- function(values, digits = 4) round(values, digits)
tested <- function(t) list(statistic = unname(t$statistic), pValue = t$p.value)
with_df <- function(t) c(tested(t), list(df = unname(t$parameter[1])))
with_interval <- function(t) c(with_df(t), list(low = t$conf.int[1], high = t$conf.int[2]))
ranks <- function(...) {
  t <- suppressWarnings(wilcox.test(...))
  c(tested(t), list(exact = grepl("exact", t$method)))
}
case <- function(name, data, analysis, expected) list(name = name, data = as.list(data), analysis = analysis, expected = expected)

shapes <- lapply(c(3, 4, 5, 6, 11, 12, 50, 400), function(n) {
  x <- draw(rgamma(n, 3))
  case(paste("shape of", n, "values"), list(x = x), list(kind = "distribution", column = "x"),
    list(shapiroWilk = tested(shapiro.test(x)), qqCorrelation = with(qqnorm(x, plot.it = FALSE), cor(x, y))))
})

two_groups <- Map(function(m, n, digits) {
  d <- data.frame(x = draw(c(rnorm(m, 0.6), rnorm(n, 0, 2)), digits), g = rep(c("a", "b"), c(m, n)))
  d_size <- -diff(tapply(d$x, d$g, mean))[[1]] / sigma(lm(x ~ g, d))
  case(sprintf("groups of %d and %d, to %d decimals", m, n, digits), d, list(kind = "groups", column = "x", by = "g"),
    list(test = c(with_interval(t.test(x ~ g, d)), cohensD = d_size), rankTest = ranks(x ~ g, d)))
}, c(2, 9, 49, 50, 12), c(3, 6, 49, 10, 15), c(6, 6, 6, 6, 0))

several_groups <- lapply(list(c(2, 2, 3), c(5, 9, 14, 7), rep(12, 8)), function(sizes) {
  g <- rep(letters[seq_along(sizes)], sizes)
  d <- data.frame(x = draw(rnorm(length(g), as.integer(factor(g)) / 3), 1), g = g)
  welch <- oneway.test(x ~ g, d)
  pairs <- TukeyHSD(aov(x ~ g, d))$g
  c(case(paste(length(sizes), "groups"), d, list(kind = "groups", column = "x", by = "g"), list(
    test = c(with_df(oneway.test(x ~ g, d, var.equal = TRUE)), etaSquared = summary(lm(x ~ g, d))$r.squared),
    welchAnova = c(with_df(welch), residualDf = welch$parameter[[2]]), rankTest = with_df(kruskal.test(x ~ g, d)))),
    list(roughly = list(tukey = data.frame(estimate = pairs[, 1], low = pairs[, 2], high = pairs[, 3], pValue = pairs[, 4], row.names = NULL))))
})

means <- Map(function(n, digits, paired) {
  d <- data.frame(x = draw(rnorm(n, 1.4), digits), y = draw(rnorm(n), digits))
  y <- if (paired) d$y
  case(sprintf("%d %s, to %d decimals", n, if (paired) "pairs" else "values", digits), d,
    c(list(kind = "mean-test", column = "x", mean = 1), if (paired) list(pairedWith = "y")),
    list(test = with_interval(t.test(d$x, y, mu = 1, paired = paired)), rankTest = ranks(d$x, y, mu = 1, paired = paired)))
}, c(2, 14, 49, 50, 25, 20), c(6, 6, 6, 6, 0, 0), c(FALSE, TRUE, FALSE, TRUE, FALSE, TRUE))

# fisher.test stops its search for the odds ratio early, nearly 1% off in one of these tables. This copy goes on.
fisher.test <- stats::fisher.test
environment(fisher.test) <- list2env(list(uniroot = function(...) stats::uniroot(..., tol = 1e-14)), parent = asNamespace("stats"))
counts <- list(rbind(c(3, 1), c(1, 3)), rbind(c(0, 5), c(7, 2)), rbind(c(8, 0), c(3, 6)), rbind(c(90, 21), c(35, 70)),
  rbind(c(3, 1, 4), c(1, 5, 9)), rbind(c(1, 2, 1, 0), c(3, 3, 6, 1), c(4, 1, 0, 5)))
cross_tables <- lapply(counts, function(m) {
  d <- data.frame(g = letters[rep(row(m), m)], x = letters[rep(col(m), m)])
  chi <- suppressWarnings(chisq.test(d$g, d$x, correct = FALSE))
  exact <- fisher.test(m)
  case(paste("cross-table", toString(m)), d, list(kind = "groups", column = "x", by = "g"), list(test = with_df(chi),
    fisher = list(pValue = exact$p.value, oddsRatio = if (length(m) > 4) NA else
      list(estimate = exact$estimate[[1]], low = exact$conf.int[1], high = exact$conf.int[2])),
    residuals = list(b = as.list(chi$stdres["b", ]))))
})

gappy <- data.frame(a = draw(rnorm(60), 1), b = draw(rexp(60), 1), c = rpois(60, 2))
gappy$a[1:9] <- NA
gappy$b[c(5:7, 40:52)] <- NA
correlations <- lapply(c("pearson", "spearman"), function(method) {
  pair <- function(i, j) with(cor.test(gappy[[i]], gappy[[j]], method = method, exact = FALSE), list(r = estimate[[1]], pValue = p.value))
  case(paste(method, "with gaps and ties"), gappy, list(kind = "correlation", method = method),
    list(pairs = list(a = list(b = pair("a", "b"), c = pair("a", "c")), c = list(b = pair("c", "b")))))
})
interval <- cor.test(gappy$a, gappy$b)$conf.int
correlations[[3]] <- case("a correlation's interval", gappy[1:2], list(kind = "correlation"),
  list(strongest = list(list(interval = list(low = interval[1], high = interval[2])))))

curves <- Map(function(n, digits, span, logs) {
  d <- data.frame(x = draw(1 + rexp(n, 0.3), digits))
  d$y <- draw(5 + sin(d$x) + runif(n))
  scaled <- if (logs) log(d) else d
  undo <- if (logs) exp else identity
  at <- data.frame(x = seq(min(scaled$x), max(scaled$x), length.out = 81))
  fit <- lm(y ~ x, scaled)
  band <- undo(predict(fit, at, interval = "confidence"))
  smooth <- undo(predict(loess(y ~ x, scaled, span = span, surface = "direct"), at))
  case(sprintf("lines through %d points, span %g", n, span), d,
    list(kind = "scatter", x = "x", y = "y", loess = TRUE, span = span, logX = logs, logY = logs),
    list(line = list(intercept = coef(fit)[[1]], slope = coef(fit)[[2]], low = confint(fit)[2, 1], pValue = coef(summary(fit))[2, 4]),
      view = list(panels = list(list(series = list(list(curves = list(loess = unname(smooth), high = unname(band[, 3])))))))))
}, c(15, 90, 61), c(3, 1, 3), c(0.75, 0.3, 1), c(FALSE, FALSE, TRUE))

ranges <- expand.grid(q = c(0.5, 2, 3.5, 6), count = c(3, 8, 20), df = c(5, 30, 1000))
ranges$upperTail <- with(ranges, ptukey(q, count, df, lower.tail = FALSE))

cases <- c(shapes, two_groups, several_groups, means, cross_tables, correlations, curves)
write_json(list(version = R.version.string, cases = cases, ranges = ranges), "answers.json", auto_unbox = TRUE, digits = I(13), na = "null")
