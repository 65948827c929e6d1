# Writes formulas.json: Rscript formulas.R
set.seed(3)
n <- 8
data <- list(y = 1:n, x = sample(2:9), z = sample(11:18), a = rep_len(c("p", "q", "r"), n), b = rep_len(c("s", "t"), n), c = rep(c("u", "v"), each = 4))
d <- data.frame(data)
for (name in c("a", "b", "c")) d[[name]] <- factor(sprintf("[%s]", d[[name]]))
written <- c("1", "x - x", ".", ". - a", ".^2", ". + x:a", "a * b * c", "a * b - a", "a:b", "b:a + a", "x:a", "a + x:a", "x + x:a", "a / b",
  "a / x", "(a + b) / x", "a / (b + x)", "a / b / c", "a * b / c", "0 + a + b", "x + a - 1", "-1 + x:a + b", "0 + a:b", "0 + x:a + x:b",
  "0 + x + 1", "x - 0", "x - (1)", "(x + a + b)^2 - a:b", "(a + b):(c + x)", "a:b + a:c", "x:z + x:a", "a:a", "z:x + x:z", "x * x",
  "a + b - (a - b)", "log(x) * a + I(z^2)", "sqrt(x):log1p(z)", "0 + x * a", "0 + x:z + a:x", "1:x", "a * 1", "-x + z + x", "(x + z + a)^3")
# Random formulas reach the corners that nobody thinks of.
draw <- function(depth) {
  if (depth == 0 || runif(1) < 0.15) return(sample(c("x", "z", "a", "b", "c"), 1))
  text <- paste(draw(depth - 1), sample(c("+", "+", "+", "-", ":", "*", "/"), 1), draw(depth - 1))
  if (runif(1) < 0.5) sprintf("(%s)", text) else text
}
drawn <- paste0(replicate(80, draw(3)), sample(c("", " - 1"), 80, TRUE, c(3, 1)))
cases <- lapply(paste("y ~", unique(c(written, drawn))), function(text) {
  t <- terms(as.formula(text), data = d)
  X <- model.matrix(t, d)
  list(formula = text, terms = I(attr(t, "term.labels")), columns = I(as.character(colnames(X))), assign = I(attr(X, "assign")),
       sums = I(unname(colSums(X * 10^(1:n / 4)))))
})
writeLines(jsonlite::toJSON(list(version = R.version.string, data = data, cases = cases), auto_unbox = TRUE, digits = I(12)), "formulas.json")
