# Writes models.json: Rscript models.R. Needs jsonlite, car, lmtest, nnet and glmnet.
set.seed(11)
n <- 90
d <- data.frame(x = round(rnorm(n, 5, 2), 2), z = round(rexp(n) + 0.1, 2), u = round(runif(n), 2), v = round(rnorm(n), 2),
                g = sample(c("a", "b", "c"), n, TRUE, c(3, 2, 2)), h = sample(c("p", "q"), n, TRUE))
d$w <- round(d$x + d$v + rnorm(n, 0, 0.4), 2)
d$twice <- 2 * d$x
d$y <- round(2 + 0.6 * d$x + 0.5 * d$v - log(d$z) + (d$g == "b") * (1 + 1.5 * d$u) + rnorm(n), 2)
d$k <- ifelse(runif(n) < plogis(0.5 * (d$x - 5) - d$z + 1 + (d$g == "c")), "yes", "no")
d$m <- c("one", "three", "two")[max.col(cbind(0, 0.6 * (d$x - 5), d$v + (d$h == "q") - 0.5) - log(rexp(3 * n)))]
data <- as.list(d)
# Levels in brackets make R name coefficients as Assay does.
for (name in c("g", "h")) d[[name]] <- factor(sprintf("[%s]", d[[name]]))
for (name in c("k", "m")) d[[name]] <- factor(d[[name]])

rows <- function(table, names) lapply(seq_len(nrow(table)), function(i) setNames(as.list(unname(unlist(table[i, ]))), names))
coefficients <- function(table) setNames(rows(table, c("estimate", "standardError", "statistic", "pValue")[seq_len(ncol(table))]), rownames(table))
by_term <- function(table, columns, names) {
  table <- as.data.frame(table)
  table <- table[!trimws(rownames(table)) %in% c("Residuals", "NULL"), ]
  rows(cbind(trimws(rownames(table)), table[columns]), c("term", names)) |>
    lapply(function(row) c(row[1], lapply(row[-1], as.numeric)))
}
labels <- function(m) attr(terms(m), "term.labels")
logit <- function(f, data = d, weights = NULL) {
  fit <- function(...) suppressWarnings(do.call(glm, list(f, binomial, data, weights, control = list(epsilon = 1e-13), ...)))
  fit(etastart = predict(fit()))
}
influence <- function(m) list(leverage = unname(hatvalues(m)), standardizedResiduals = unname(rstandard(m)), cooksDistance = unname(cooks.distance(m)))
cases <- list()
case <- function(name, f, learner, fit, ...) cases[[name]] <<- list(analysis = list(formula = deparse1(f), learner = learner, ...), fit = fit)

linear <- function(m, given_others = TRUE) {
  s <- summary(m)
  names <- c("df", "sumOfSquares", "statistic", "pValue")
  anova <- list(sequential = by_term(anova(m), c("Df", "Sum Sq", "F value", "Pr(>F)"), names))
  if (given_others) anova$givenOthers <- by_term(car::Anova(m), c("Df", "Sum Sq", "F value", "Pr(>F)"), names)
  list(coefficients = coefficients(coef(s)), r2 = s$r.squared, adjustedR2 = s$adj.r.squared, aic = AIC(m), bic = BIC(m),
       test = list(statistic = s$fstatistic[[1]], df = s$fstatistic[[2]]), anova = anova)
}
for (f in c(y ~ x + g * u + log(z), y ~ g * h * u, y ~ g / u + h, y ~ g / h, y ~ x + g + h - 1, y ~ 0 + x + z, y ~ (x + g + h)^2))
  case(deparse1(f), f, list(kind = "linear"), linear(lm(f, d)))
f <- y ~ x + twice + g
case("an aliased term", f, list(kind = "linear"), list(anova = list(
  sequential = append(linear(lm(f, d), FALSE)$anova$sequential, list(list(term = "twice", df = 0)), 1),
  givenOthers = by_term(drop1(lm(f, d), test = "F")[-1, ], c("Df", "Pr(>F)"), c("df", "pValue")))))
releveled <- transform(d, g = relevel(g, "[b]"), h = relevel(h, "[q]"))
f <- y ~ g * u + h
case("reference levels", f, list(kind = "linear", reference = list(g = "b", h = "q")), linear(lm(f, releveled)))
f <- y ~ x + w + z
m <- lm(f, d)
bp <- lmtest::bptest(m)
case("standardized coefficients and diagnostics", f, list(kind = "linear", diagnostics = TRUE), list(
  coefficients = lapply(coef(lm(f, data.frame(scale(d[all.vars(f)]))))[-1], function(b) list(standardized = b)),
  diagnostics = c(influence(m), list(vif = as.list(car::vif(m)), durbinWatson = car::durbinWatsonTest(unname(resid(m))),
    breuschPagan = list(statistic = bp$statistic[[1]], pValue = bp$p.value[[1]])))))

logistic <- function(m) {
  names <- c("df", "statistic", "pValue")
  list(coefficients = coefficients(coef(summary(m))), deviance = m$deviance, nullDeviance = m$null.deviance, aic = AIC(m),
       residualDf = m$df.residual, anova = list(
         sequential = by_term(anova(m, test = "Chisq"), c("Df", "Deviance", "Pr(>Chi)"), names),
         givenOthers = by_term(car::Anova(m), c("Df", "LR Chisq", "Pr(>Chisq)"), names)))
}
for (f in c(k ~ x + z + g * h, k ~ 0 + x + z)) case(deparse1(f), f, list(kind = "logistic"), logistic(logit(f)))
f <- k ~ x + g
case("the first class as positive", f, list(kind = "logistic", reference = list(g = "b")),
     logistic(logit(f, transform(releveled, k = relevel(k, "yes")))), positive = "no")
f <- k ~ x + w + z
m <- logit(f)
case("logistic diagnostics", f, list(kind = "logistic", diagnostics = TRUE), list(diagnostics = c(influence(m), list(vif = as.list(car::vif(m))))))
f <- k ~ I(x + 300) + I((x + 300)^2) + z
case("an ill-conditioned logistic design", f, list(kind = "logistic"), list(
  coefficients = setNames(coefficients(coef(summary(logit(k ~ x + I(x^2) + z)))[3:4, ]), c("I((x + 300)^2)", "z"))))

# A multinomial model is a Poisson one with a constant for each row, which glm fits to full precision.
f <- m ~ x + v + h
X <- model.matrix(f, d)
long <- glm(c(outer(d$m, levels(d$m), "==")) + 0 ~ 0 + kronecker(diag(3)[, -1], X) + factor(rep(1:n, 3)), poisson, control = list(epsilon = 1e-14))
long <- update(long, start = coef(long))
part <- function(i) coefficients(`rownames<-`(coef(summary(long))[i, ], colnames(X)))
m <- nnet::multinom(f, d, trace = FALSE, reltol = 1e-15, maxit = 1000)
stopifnot(abs(t(coef(m)) - coef(long)[1:8]) < 1e-5)
case("multinomial", f, list(kind = "logistic"), list(coefficientsByClass = list(three = part(1:4), two = part(5:8)),
  deviance = deviance(m), aic = AIC(m), anova = list(givenOthers = by_term(car::Anova(m), c("Df", "LR Chisq"), c("df", "statistic")))))

moves <- function(steps) lapply(steps, function(s) list(action = if (startsWith(s, "-")) "drop" else "add", term = substring(s, 3)))
for (kind in c("linear", "logistic")) {
  f <- if (kind == "linear") y ~ x + z + u + v + w + g + h + u:g else k ~ x + z + u + v + w + g + h + u:g
  refit <- function(terms) {
    g <- reformulate(c("1", terms), f[[2]])
    if (kind == "linear") do.call(lm, list(g, d)) else do.call(glm, list(g, binomial, d, control = list(epsilon = 1e-13)))
  }
  all <- attr(terms(f), "term.labels")
  kept <- steps <- NULL
  while (length(kept) < length(all)) {
    table <- add1(refit(kept), f, test = if (kind == "linear") "F" else "LRT")[-1, ]
    p <- table[[ncol(table)]]
    if (min(p) >= 0.15) break
    term <- sub("g:u", "u:g", rownames(table)[which.min(p)])
    kept <- c(kept, term)
    steps <- c(steps, list(list(action = "add", term = term, pValue = min(p))))
  }
  case(paste(kind, "forward by p-value"), f, list(kind = kind, select = list(method = "forward", by = "pValue", alpha = 0.15)), list(selection = list(steps = steps)))
  walk <- step(refit(NULL), list(lower = ~1, upper = f), direction = "both", trace = 0)
  case(paste(kind, "both ways from the empty model"), f, list(kind = kind, select = list(method = "both", from = "empty")),
       list(aic = AIC(walk), selection = list(steps = moves(sub("g:u", "u:g", walk$anova$Step[-1])))))
  best <- lapply(seq_along(all), function(size) {
    sets <- Filter(function(s) !"u:g" %in% s || all(c("u", "g") %in% s), combn(all, size, simplify = FALSE))
    bics <- sapply(sets, function(s) BIC(refit(s)))
    list(terms = I(sets[[which.min(bics)]]), bic = min(bics))
  })
  case(paste(kind, "all subsets"), f, list(kind = kind, select = list(method = "subsets", by = "bic")),
       list(bic = min(sapply(best, `[[`, "bic")), selection = list(bestBySize = setNames(best, seq_along(best)))))
}

shrunk <- function(b) lapply(setNames(as.numeric(b), c("(Intercept)", rownames(b)[-1])), function(value) list(estimate = value))
for (kind in c("ridge", "lasso")) {
  f <- m ~ x + v + w + z + g
  m <- glmnet::glmnet(model.matrix(f, d)[, -1], d$m, "multinomial", alpha = kind == "lasso", lambda = 0.03, thresh = 1e-24, maxit = 1e7)
  case(paste("multinomial", kind), f, list(kind = kind, lambda = 0.03), list(coefficientsByClass = lapply(coef(m), shrunk)))
}
f <- y ~ x + z + u + v + w + g
X <- scale(model.matrix(f, d)[, -1]) * sqrt(n / (n - 1))
lambdas <- 1000 * 1e-10^(0:49 / 49)
fits <- sapply(lambdas, function(lambda) {
  hat <- 1 / n + X %*% solve(crossprod(X) + n * lambda * diag(ncol(X)), t(X))
  size <- sum(diag(hat)) + 1
  c(size - 1, n * log(2 * pi * mean((d$y - hat %*% d$y)^2)) + n + 2 * size * n / (n - size - 1))
})
least <- which.min(fits[2, ])
case("ridge with its penalty chosen", f, list(kind = "ridge"), list(lambda = lambdas[least], effectiveDf = fits[1, least], aicc = fits[2, least]))

m <- logit(k ~ x + g, weights = ifelse(d$k == "yes", 4, 1) / mean(ifelse(d$k == "yes", 4, 1)))
weighted <- list(coefficients = coefficients(coef(summary(m))), deviance = m$deviance, nullDeviance = m$null.deviance)
wald <- by_term(car::Anova(logit(k ~ x + z + g * h), test.statistic = "Wald"), c("Df", "Chisq"), c("df", "statistic"))
answers <- list(version = R.version.string, data = data, cases = cases, weighted = weighted, wald = wald)
writeLines(jsonlite::toJSON(answers, auto_unbox = TRUE, digits = I(13), na = "null"), "models.json")
