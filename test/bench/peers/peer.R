# What the R peers share. Each is called with the table's path and Assay's options as JSON.
path <- commandArgs(trailingOnly = TRUE)[1]
given <- jsonlite::fromJSON(commandArgs(trailingOnly = TRUE)[2])

# Times work() alone, and then scores what it returned.
report <- function(work, quality) {
  seconds <- system.time(output <- work())[["elapsed"]]
  peak <- 1024 * as.numeric(gsub("\\D", "", grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)))
  cat(jsonlite::toJSON(list(seconds = seconds, quality = quality(output), peakBytes = peak), auto_unbox = TRUE, digits = NA), "\n")
}
