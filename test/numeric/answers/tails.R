# Writes tails.json. Run from this folder.
p <- c(0.999, 0.6, 0.5, 0.05, 1e-8, 1e-100)
df <- c(1, 2, 7, 300, 3000, 1e6)
chi <- transform(expand.grid(p = p, df = df), x = qchisq(p, df, lower.tail = FALSE))
f <- transform(expand.grid(x = c(0.01, 1, 3, 40), df = c(1, 5, 200), residualDf = c(1, 30, 1e6)), p = pf(x, df, residualDf, lower.tail = FALSE))
chi$p <- pchisq(chi$x, chi$df, lower.tail = FALSE)
answers <- list(chi = chi, f = f[f$p > 1e-300, ], t = data.frame(df, x = qt(0.975, df)), normal = data.frame(p, x = qnorm(p)))
jsonlite::write_json(answers, "tails.json", digits = I(17))
