# Writes intervals.json. Run from this folder.
set.seed(1)
old <- data.frame(x = round(runif(30, 1, 9), 2), g = sample(c("a", "b", "c"), 30, TRUE))
old$y <- round(exp(0.2 * old$x + (old$g == "b") + rnorm(30, sd = 0.3)), 3)
new <- data.frame(g = c("c", "a", "b"), x = c(2, 5.5, 30))
interval <- function(formula) as.data.frame(predict(lm(formula, old), new, interval = "prediction"))
answers <- list(old = old, new = new, plain = interval(y ~ x + g), logged = exp(interval(log(y) ~ x + g)))
jsonlite::write_json(answers, "intervals.json", dataframe = "columns", digits = NA)
