# Numbers, with a gap for whatever is not a finite number.
as_number <- function(x, decimal = ".") {
  if (!is.numeric(x)) x <- suppressWarnings(as.numeric(chartr(decimal, ".", as.character(x))))
  replace(x, !is.finite(x), NA)
}

# A factor with its levels in Assay's order, whatever the computer's language.
as_category <- function(x) {
  if (is.factor(x)) return(x)
  if (is.numeric(x)) x <- ifelse(is.na(x), NA, sprintf("%.15g", x))
  x <- enc2utf8(as.character(x))
  found <- sort(unique(x), method = "radix")
  if (!anyNA(as_number(found))) found <- found[order(as_number(found))]
  factor(x, found, exclude = NULL)
}

# Dates such as 2024-03-31 14:30, or such as 31/03/2024 in the given order.
as_time <- function(x, order = "%d %m %Y") {
  x <- sub("T", " ", as.character(x))
  time <- as.POSIXct(gsub("[/.-]", " ", x), "UTC", format = order)
  for (iso in c("%F", "%F %R", "%F %H:%M:%OS")) {
    read <- as.POSIXct(x, "UTC", format = iso)
    fits <- grepl("^[0-9]{4}-", x) & !is.na(read)
    time[fits] <- read[fits]
  }
  time
}

# Dates as days since 1970, for arithmetic.
days <- function(time) as.numeric(time) / 86400

# Days since 1970 as dates.
from_days <- function(count) as.POSIXct(round(count * 86400, 3), "UTC", origin = "1970-01-01")

# Stops unless R found as many rows and gaps as Assay, and numbers of the same total size.
check_reading <- function(data, rows, gaps, size) {
  found <- sum(abs(as.numeric(unlist(Filter(is.numeric, data), use.names = FALSE))), na.rm = TRUE)
  if (nrow(data) != rows || sum(is.na(data)) != gaps || !isTRUE(all.equal(found, size))) {
    stop("R did not read this file as Assay did. In Assay, switch the steps off, ",
         "export the prepared data as CSV, and read that file here.")
  }
}
