# Writes the accuracy benchmark's tables, each with its target as `y` and five seeded folds as `fold`.
# Usage: Rscript accuracy_tables.R OUTPUT_FOLDER [FOLDER_OF_OUTSIDE_TABLES]
folders <- commandArgs(trailingOnly = TRUE)

save_table <- function(name, table, target, classes, without = NULL) {
  y <- if (classes) paste("class", table[[target]]) else table[[target]]
  set.seed(1)
  fold <- integer(nrow(table))
  fold[order(if (classes) y else fold, runif(nrow(table)))] <- rep_len(1:5, nrow(table))
  inputs <- table[setdiff(names(table), c(target, without))]
  write.csv(cbind(y, inputs, fold), file.path(folders[1], paste0(name, ".csv")), row.names = FALSE, na = "")
}

packaged <- function(package, name) as.data.frame(get(data(list = name, package = package, envir = environment())))

save_table("boston", packaged("mlbench", "BostonHousing"), "medv", FALSE, "b")
save_table("glass", packaged("mlbench", "Glass"), "Type", TRUE)
save_table("ionosphere", packaged("mlbench", "Ionosphere"), "Class", TRUE, "V2")
save_table("letters", head(packaged("mlbench", "LetterRecognition"), 2000), "lettr", TRUE)
save_table("pima", packaged("mlbench", "PimaIndiansDiabetes2"), "diabetes", TRUE)
save_table("servo", packaged("mlbench", "Servo"), "Class", FALSE)
save_table("vehicle", packaged("mlbench", "Vehicle"), "Class", TRUE)
save_table("vowel", packaged("mlbench", "Vowel"), "Class", TRUE, "V1")
save_table("churn", packaged("modeldata", "mlc_churn"), "churn", TRUE)
save_table("credit", packaged("modeldata", "credit_data"), "Status", TRUE)
save_table("hpc", packaged("modeldata", "hpc_data"), "class", TRUE)
save_table("sacramento", packaged("modeldata", "Sacramento"), "price", FALSE)

if (length(folders) > 1) {
  outside <- function(name) read.csv(file.path(folders[2], paste0(name, ".csv")), na.strings = "")
  save_table("bigmart", outside("bigmart"), "Item_Outlet_Sales", FALSE)
  save_table("cells", outside("cells"), "class", TRUE, "split")
  save_table("concrete", outside("concrete"), "compressive_strength", FALSE, "split")
  save_table("corolla", outside("corolla"), "price", FALSE)
  save_table("german", outside("german"), "class", TRUE)
  save_table("hmeq", outside("hmeq"), "BAD", TRUE)
}
