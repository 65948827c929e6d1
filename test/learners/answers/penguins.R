# Writes penguins.json: what MASS, e1071 and glmnet give on the sample of penguins. Run it from the project's root.
penguins <- na.omit(read.csv("public/samples/penguins.csv", stringsAsFactors = TRUE))
some <- seq(1, nrow(penguins), by = 40)
bills <- species ~ bill_depth_mm + body_mass_g + flipper_length_mm
mass <- body_mass_g ~ species + bill_length_mm + bill_depth_mm + flipper_length_mm

shared <- MASS::lda(bills, penguins)
machine <- function(formula, ...) {
  fit <- e1071::svm(formula, penguins, tolerance = 1e-6, ...)
  list(supportVectors = fit$tot.nSV, fitted = if (is.numeric(fit$fitted)) unname(fit$fitted[some]))
}
net <- function(formula, ...) {
  fit <- glmnet::glmnet(model.matrix(formula, penguins)[, -1], penguins[[all.vars(formula)[1]]], ..., thresh = 1e-20, maxit = 1e8)
  unname(drop(predict(fit, model.matrix(formula, penguins)[some, -1], type = "response")))
}
answers <- list(
  versions = sapply(c("MASS", "e1071", "glmnet"), function(name) format(packageVersion(name)), simplify = FALSE),
  rows = some - 1,
  shared = unname(predict(shared)$posterior[some, ]),
  separate = unname(predict(MASS::qda(bills, penguins))$posterior[some, ]),
  scaling = unname(t(abs(shared$scaling))),
  trace = proportions(shared$svd^2),
  svm = list(
    number = list(rbf = machine(mass, cost = 3), linear = machine(mass, cost = 3, kernel = "linear")),
    classes = list(rbf = machine(bills, cost = 3), linear = machine(bills, cost = 3, kernel = "linear"))
  ),
  net = list(number = net(mass, alpha = 0.3, lambda = 200), classes = net(bills, alpha = 0.3, lambda = 0.05, family = "multinomial"))
)
jsonlite::write_json(answers, "test/learners/answers/penguins.json", auto_unbox = TRUE, digits = 10, null = "null")
