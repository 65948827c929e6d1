# Writes answers.json. Run it in this folder.
set.seed(5)
x <- round(matrix(rnorm(30 * 4), 30) %*% matrix(runif(16), 4), 3)
colnames(x) <- c("a", "b", "c", "d")
signed <- function(m, by = m) unname(sweep(m, 2, apply(by, 2, function(v) sign(v[which.max(abs(v))])), "*"))

p <- prcomp(x, scale. = TRUE)
d <- dist(scale(x), "manhattan")
classical <- cmdscale(d, 3, eig = TRUE)
stress <- function(v) sqrt(sum((dist(matrix(v, ncol = 2)) - d)^2) / sum(d^2))
metric <- optim(c(cmdscale(d)), stress, method = "BFGS", control = list(reltol = 1e-14, maxit = 5000))
nonmetric <- MASS::isoMDS(d, trace = FALSE, tol = 1e-10, maxit = 5000)

jsonlite::write_json(list(
  version = R.version.string,
  data = as.list(as.data.frame(x)),
  pca = list(variances = p$sdev^2, loadings = signed(p$rotation), scores = signed(p$x, p$rotation)),
  classical = list(eigenvalues = classical$eig[1:3], explainedShare = classical$GOF[2], points = signed(classical$points)),
  metric = metric$value,
  nonmetric = nonmetric$stress / 100
), "answers.json", auto_unbox = TRUE, digits = 12)
