# A list of series, one for each combination of `by`. Each has its `key`, its `values` as a ts, the place `from` of its
# first period among `starts`, and the means of its `inputs`. Only the first `past` of the periods are history.
as_series <- function(data, time, column, starts, past, frequency, by = NULL, total = FALSE, inputs = NULL, slack = 0) {
  data <- data[!is.na(data[[time]]), , drop = FALSE]
  place <- findInterval(as.numeric(data[[time]]) + slack, as.numeric(starts))
  terms <- if (length(inputs)) {
    plain <- setNames(data[inputs], make.names(inputs, unique = TRUE))
    model.matrix(~., model.frame(~., plain, na.action = na.pass))[, -1, drop = FALSE]
  }
  groups <- if (length(by)) interaction(lapply(data[by], addNA), drop = TRUE, lex.order = TRUE, sep = "\r") else 1
  all <- lapply(split(seq_along(place), groups), function(rows) {
    period <- factor(place[rows], seq_along(starts))
    gather <- function(x, how) c(tapply(x[rows], period, function(v) if (all(is.na(v))) NA else how(na.omit(v))))
    values <- gather(data[[column]], if (total) sum else mean)
    known <- place[rows][!is.na(data[[column]][rows]) & place[rows] <= past]
    if (length(known) == 0 || (!total && max(known) == 0)) return(NULL)
    if (total) values[table(period) == 0] <- 0
    from <- max(1, min(known))
    list(
      key = data[rows[1], by, drop = FALSE], from = from,
      values = ts(unname(values[from:(if (total) past else max(known))]), frequency = frequency),
      inputs = if (length(inputs)) apply(terms, 2, gather, mean)[from:length(starts), , drop = FALSE]
    )
  })
  Filter(Negate(is.null), all)
}

# A series with its gaps filled.
without_gaps <- function(y) if (anyNA(y)) forecast::na.interp(y) else y

# The sum of series that end together.
total_series <- function(series) {
  count <- max(sapply(series, function(one) length(one$values)))
  padded <- lapply(series, function(one) c(rep(0, count - length(one$values)), without_gaps(one$values)))
  ts(Reduce(`+`, padded), frequency = frequency(series[[1]]$values))
}

# A series' inputs with the `planned` ones put in, each as its period, term and value. A gap takes the value before it.
planned_inputs <- function(one, planned) {
  x <- one$inputs
  for (cell in planned) {
    row <- cell[1] - one$from + 1
    if (row > length(one$values)) x[row, cell[2]] <- cell[3]
  }
  if (length(x)) apply(x, 2, function(v) c(na.omit(v), 0)[pmax(1, cumsum(!is.na(v)))])
}

# The forecast of `method` from the first `count` values of a series, or a naive one where the method fails.
forecast_from <- function(one, count, horizon, method, planned = NULL, logarithm = FALSE) {
  y <- without_gaps(ts(one$values[seq_len(count)], frequency = frequency(one$values)))
  logarithm <- logarithm && all(one$values > 0, na.rm = TRUE)
  if (logarithm) y <- log(y)
  x <- planned_inputs(one, planned)
  made <- tryCatch(
    method(y, horizon, x[seq_len(count), , drop = FALSE], x[count + seq_len(horizon), , drop = FALSE]),
    error = function(e) {
      message("A naive forecast stands in: ", conditionMessage(e))
      forecast::rwf(y, horizon)
    }
  )
  bound <- function(ends, level) if (is.null(ends)) NA else matrix(ends, horizon)[, level]
  path <- data.frame(
    forecast = c(made$mean), lower_80 = bound(made$lower, 1), upper_80 = bound(made$upper, 1),
    lower_95 = bound(made$lower, 2), upper_95 = bound(made$upper, 2)
  )
  if (logarithm) exp(path) else path
}

# A row for each series and each period ahead.
forecast_table <- function(series, time, starts, horizon, ...) {
  table <- do.call(rbind, lapply(unname(series), function(one) {
    count <- length(one$values)
    rows <- one$key[rep(1, horizon), , drop = FALSE]
    rows[[time]] <- starts[one$from + count - 1 + seq_len(horizon)]
    cbind(rows, forecast_from(one, count, horizon, ...))
  }))
  rownames(table) <- NULL
  table
}

# The scores of forecasts of `holdout` periods, from each of the `origins`, which are counted back from a series' end.
backtest_scores <- function(series, origins, holdout, ...) {
  tested <- do.call(rbind, lapply(seq_along(series), function(id) {
    y <- series[[id]]$values
    do.call(rbind, lapply(Filter(function(count) count >= 2, length(y) - origins), function(count) {
      season <- if (count > frequency(y)) frequency(y) else 1
      scale <- mean(abs(diff(y[seq_len(count)], season)), na.rm = TRUE)
      cbind(id, scale, actual = y[count + seq_len(holdout)], forecast_from(series[[id]], count, holdout, ...))
    }))
  }))
  with(tested[!is.na(tested$actual), ], {
    error <- abs(actual - forecast)
    over_series <- function(x) mean(tapply(x, id, mean, na.rm = TRUE), na.rm = TRUE)
    c(
      wmape = sum(error) / sum(abs(actual)), mase = over_series(ifelse(scale > 0, error / scale, NA)),
      smape = over_series(ifelse(error == 0, 0, 2 * error / (abs(actual) + abs(forecast)))),
      coverage80 = mean(actual >= lower_80 & actual <= upper_80),
      coverage95 = mean(actual >= lower_95 & actual <= upper_95)
    )
  })
}

# The mean of exponential smoothing, Theta and ARIMA, or with inputs ARIMA alone. It stays above zero if the series did.
combined_forecast <- function(y, h, past, future) {
  parts <- if (is.null(past)) {
    list(forecast::forecast(forecast::auto.arima(y), h = h), forecast::forecast(y, h = h), forecast::thetaf(y, h))
  } else {
    list(forecast::forecast(forecast::auto.arima(y, xreg = past), h = h, xreg = future))
  }
  averaged <- function(field) Reduce(`+`, lapply(parts, function(part) c(part[[field]]))) / length(parts)
  lapply(c(mean = "mean", lower = "lower", upper = "upper"), function(field) pmax(averaged(field), if (all(y >= 0)) 0 else -Inf))
}
