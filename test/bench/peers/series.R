# Writes public series of several kinds to the folder given, each kind as a file of series, step and value.
# A second argument, the M3 competition's monthly file, adds it and its totals by quarter.
paths <- commandArgs(trailingOnly = TRUE)
save <- function(name, all) {
  rows <- data.frame(series = rep(names(all), lengths(all)), step = sequence(lengths(all)), value = unlist(all))
  write.csv(rows, file.path(paths[1], paste0("series-", name, ".csv")), row.names = FALSE)
}
totals <- function(y, size) colSums(matrix(tail(y, length(y) %/% size * size), size))

homes <- with(ggplot2::txhousing, split(sales, city))
save("homes", Filter(Negate(anyNA), homes))

# Each station's series ends on another day, so that the tests fall all over the year.
stations <- modeldata::Chicago[2:21]
ending <- function(y, at, length) tail(head(y, -18 * at), length)
save("riders-daily", Map(ending, stations, seq_along(stations), 1461))
save("riders-weekly", lapply(Map(ending, stations, seq_along(stations), 1820), totals, 7))

classics <- c("AirPassengers", "BJsales", "JohnsonJohnson", "LakeHuron", "Nile", "UKDriverDeaths", "UKgas", "USAccDeaths",
  "WWWusage", "airmiles", "austres", "co2", "discoveries", "fdeaths", "lh", "lynx", "mdeaths", "nhtemp", "nottem", "sunspot.year")
classics <- sapply(classics, get, simplify = FALSE)
for (period in c(1, 12)) save(paste0("classics-", period), lapply(Filter(function(y) frequency(y) == period, classics), c))

set.seed(1)
sparse <- function(at) rbinom(60, 1, plogis(runif(1, -2, 0) + cumsum(rnorm(60, 0, 0.15)))) * (1 + rnbinom(60, 2, mu = runif(1, 0, 8)))
save("sparse", Filter(function(y) sum(head(y, 48) > 0) > 1, sapply(paste("part", 1:300), sparse, simplify = FALSE)))

if (length(paths) > 1) {
  m3 <- with(read.csv(paths[2]), split(value, series))
  save("m3", m3)
  save("m3-quarters", lapply(m3, totals, 3))
}
