# Writes functions.json: Rscript functions.R
x <- c(0.5, 1.5, 2.5, -2.5, 0.15, 0.25, 0.35, 0.45, 1.005, 2.675, 1234.5678, -1250, 1350, 1e-7, 1e15 + 0.5)
days <- as.Date(c("1899-12-31", "1969-12-29", "2020-12-31", "2021-01-03", "2021-01-04", "2024-02-29", "2024-12-30"))
part <- function(code) as.numeric(format(days, code))
answers <- list(
  version = R.version.string,
  x = x,
  days = format(days),
  ofX = list("round(x)" = round(x), "round(x, 1)" = round(x, 1), "round(x, 2)" = round(x, 2), "round(x, -2)" = round(x, -2),
             "floor(x)" = floor(x), "ceiling(x)" = ceiling(x)),
  ofDays = list(year = part("%Y"), quarter = as.numeric(substring(quarters(days), 2)), month = part("%m"), week = part("%V"),
                day = part("%d"), weekday = part("%u"), dayOfYear = part("%j")))
writeLines(jsonlite::toJSON(answers, auto_unbox = TRUE, digits = I(17)), "functions.json")
