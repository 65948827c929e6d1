# Writes peers.json: seeded tables, and what rpart and WEKA's J48 make of them.
# Usage: Rscript peers.R [tables] [file]. WEKA_JAR names WEKA 3.6 if it is not Debian's.
given <- commandArgs(TRUE)
count <- if (length(given)) as.integer(given[1]) else 4
jar <- Sys.getenv("WEKA_JAR", "/usr/share/java/weka.jar")

table_of <- function(n, classes) {
  a <- round(rnorm(n), 2)
  d <- data.frame(a, b = round(a + rnorm(n), 2), c = sample(9, n, TRUE), f = factor(sample(letters[1:5], n, TRUE)))
  d$g <- factor(ifelse(a + rnorm(n) > 0, "up", sample(c("down", "flat"), n, TRUE)))
  y <- a + (d$f %in% c("b", "d")) * 1.5 + (d$c > 6) * d$b + rnorm(n, sd = 0.7)
  for (name in c("a", "b", "f", "g")) d[[name]][runif(n) < 0.1] <- NA
  d$y <- if (classes) cut(y, quantile(y, 0:classes / classes), paste0("k", 1:classes), TRUE) else round(y, 3)
  d
}

cart <- function(d, criterion = "gini", weights = NULL) {
  control <- rpart::rpart.control(minsplit = 40, minbucket = 13, cp = 0, maxdepth = 2, xval = 0)
  d$w <- if (is.null(weights)) 1 else unlist(weights)[d$y]
  m <- if (is.factor(d$y)) {
    rpart::rpart(y ~ a + b + c + f + g, d, w, control = control, parms = list(split = sub("entropy", "information", criterion)))
  } else {
    rpart::rpart(y ~ a + b + c + f + g, d, control = control)
  }
  at <- function(rows, column) as.list(setNames(m$splits[rows, column], rownames(m$splits)[rows]))
  rivals <- 1 + seq_len(m$frame$ncompete[1])
  scale <- if (is.factor(d$y)) 1 / mean(d$w) else m$frame$dev[1]
  list(
    learner = c(list(kind = "cart", criterion = criterion, minSplit = 40, minLeaf = 13, cp = 0, maxDepth = 2), if (!is.null(weights)) list(classWeights = weights)),
    leaves = sum(m$frame$var == "<leaf>"),
    competitors = lapply(at(rivals, "improve"), `*`, scale),
    surrogates = at(1 + length(rivals) + seq_len(m$frame$nsurrogate[1]), "improve"),
    predicted = unname(as.matrix(predict(m, d))[, 1])
  )
}

j48 <- function(d, flags, ...) {
  file <- tempfile(fileext = ".arff")
  foreign::write.arff(d, file)
  weka <- function(...) system(paste("java -cp", jar, "weka.classifiers.trees.J48", flags, "-t", file, ...), intern = TRUE)
  printed <- grep("^ *\\d+ +\\d+:", weka("-T", file, "-p 0 -distribution"), value = TRUE)
  list(
    learner = list(kind = "c45", ...),
    leaves = as.integer(sub(".*:", "", grep("Number of Leaves", weka("-no-cv -v"), value = TRUE))),
    predicted = as.numeric(sub(".* \\*?([0-9.]+),\\S+ *$", "\\1", printed))
  )
}

tables <- lapply(seq_len(count), function(seed) {
  set.seed(seed)
  classes <- c(0, 2, 3, 4)[(seed - 1) %% 4 + 1]
  d <- table_of(200, classes)
  fits <- list(cart(d))
  if (classes) {
    weights <- as.list(setNames(c(3, 1, 2, 1)[1:classes], levels(d$y)))
    fits <- c(fits, list(
      cart(d, "entropy"), cart(d, weights = weights),
      j48(d, ""), j48(d, "-U -M 4", prune = FALSE, minLeaf = 4), j48(d, "-S -C 0.1", subtreeRaising = FALSE, confidence = 0.1)
    ))
  }
  list(seed = seed, columns = as.list(d), fits = fits)
})
answers <- list(rpart = as.character(packageVersion("rpart")), tables = tables)
jsonlite::write_json(answers, if (length(given) > 1) given[2] else "peers.json", auto_unbox = TRUE, digits = 10, na = "null")
