# Writes answers.json. Run it in this folder. The series are from R's datasets package.
suppressMessages(library(forecast))
series <- list(air = AirPassengers, gas = UKgas, deaths = USAccDeaths, nile = Nile, huron = LakeHuron,
  users = WWWusage, lynx = lynx, drivers = Seatbelts[, "drivers"], lung = ldeaths)
inputs <- Seatbelts[, c("PetrolPrice", "law")]
sparse <- c(0, 0, 3, 0, 0, 0, 1, 2, 0, 0, 0, 0, 5, 0, 1, 0, 0, 2, 0, 0)
ahead <- function(f) list(mean = c(f$mean), upper95 = c(f$upper[, 2]))

arima <- function(name, order, seasonal = c(0, 0, 0), regress = FALSE) {
  y <- series[[name]]
  past <- seq_len(length(y) - 14 * regress)
  fit <- do.call(Arima, list(ts(y[past], frequency = frequency(y)), order, seasonal, xreg = if (regress) inputs[past, ],
    kappa = 1e10, optim.control = list(reltol = 1e-12, maxit = 1000)))
  c(list(name = name, order = order, seasonalOrder = seasonal, regress = regress, estimates = as.list(coef(fit)),
    standardErrors = as.list(sqrt(diag(fit$var.coef))), logLikelihood = fit$loglik, aicc = fit$aicc),
    ahead(forecast(fit, h = 14, xreg = if (regress) inputs[-past, ])))
}
smoothing <- function(name, model, damped = FALSE) {
  fit <- ets(series[[name]], model, damped)
  c(list(name = name, label = fit$method, estimates = as.list(fit$par), states = unname(fit$states[1, ]),
    squares = sum(residuals(fit)^2), loss = -fit$loglik), ahead(forecast(fit, h = 14)))
}
parts <- function(fit) lapply(as.data.frame(fit$time.series[, 1:2]), head, 24)

answers <- list(
  versions = paste(R.version.string, "and forecast", packageVersion("forecast")),
  series = lapply(series, function(y) list(values = c(y), period = frequency(y))),
  inputs = as.list(as.data.frame(inputs)),
  acf = c(acf(lynx, 12, plot = FALSE)$acf)[-1],
  pacf = c(pacf(lynx, 12, plot = FALSE)$acf),
  ljungBox = Box.test(diff(Nile), 10, "Ljung", 2)$p.value,
  classical = lapply(c(additive = "additive", multiplicative = "multiplicative"), function(type) decompose(UKgas, type)$figure),
  stl = parts(stl(AirPassengers, 11)),
  robustStl = parts(stl(UKgas, 7, robust = TRUE)),
  croston = list(values = sparse, mean = croston(sparse, 1)$mean[1]),
  seasonalNaive = ahead(snaive(UKgas, 6)),
  theta = lapply(series[c("air", "gas", "nile")], function(y) c(thetaf(y, 14)$mean)),
  arima = list(arima("air", c(0, 1, 1), c(0, 1, 1)), arima("gas", c(2, 1, 0), c(1, 1, 0)), arima("huron", c(1, 0, 1)),
    arima("lynx", c(2, 0, 2)), arima("users", c(1, 2, 1)), arima("drivers", c(1, 0, 1), c(1, 0, 1), TRUE),
    arima("drivers", c(0, 1, 1), c(1, 1, 0), TRUE)),
  searches = lapply(series, function(y) {
    fit <- auto.arima(y)
    list(arma = fit$arma, aicc = fit$aicc, smoothingAicc = ets(y)$aicc)
  }),
  smoothing = list(smoothing("nile", "ANN"), smoothing("users", "AAN", TRUE), smoothing("deaths", "AAA"),
    smoothing("deaths", "MNA"), smoothing("air", "MAM", TRUE))
)
jsonlite::write_json(answers, "answers.json", auto_unbox = TRUE, digits = I(10))
