# Texts without any kind of space round them.
trimmed <- function(x) trimws(x, whitespace = "[\t-\r\\p{Z}\ufeff]")

# A file's cells, trimmed, with NA for the marks of a gap.
tidied <- function(x, gaps) {
  x <- trimmed(x)
  replace(x, x %in% gaps, NA)
}

# Numbers, with a gap for whatever is not a finite decimal number.
as_number <- function(x, decimal = ".") {
  if (!is.numeric(x)) {
    x <- chartr(decimal, ".", as.character(x))
    x <- as.numeric(replace(x, !grepl("^[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?$", x, perl = TRUE), NA))
  }
  replace(x, !is.finite(x), NA)
}

# Texts with their numbers padded to one width, so that "Week 2" sorts before "Week 10". Hashes hold no numbers.
natural_key <- function(x) {
  if (all(grepl("^[0-9a-fA-F-]{16,}$", x, perl = TRUE)) && all(nchar(x) == nchar(x[1]))) return(x)
  marked <- "(?<![A-Za-z0-9.,])([0-9]{1,3}(,[0-9]{3})+([.][0-9]+)?|[0-9]{1,15}[.][0-9]+)(?![.,]?[0-9])"
  numbered <- grep("[0-9]", x)
  places <- gregexpr(paste0(marked, "|[0-9]{1,15}"), x[numbered], perl = TRUE)
  padded <- function(numbers) sprintf("%060.30f", as.numeric(gsub(",", "", numbers, fixed = TRUE)))
  regmatches(x[numbered], places) <- lapply(regmatches(x[numbered], places), padded)
  enc2utf8(x)
}

# A factor with its levels in natural order, whatever the computer's language.
as_category <- function(x) {
  if (is.factor(x)) return(x)
  if (is.numeric(x)) x <- ifelse(is.na(x), NA, sprintf("%.15g", x))
  if (inherits(x, "POSIXct")) x <- sub("T00:00:00$", "", format(x, "%Y-%m-%dT%H:%M:%S"))
  x <- enc2utf8(as.character(x))
  found <- sort(unique(x), method = "radix")
  key <- if (anyNA(as_number(found))) natural_key(found) else as_number(found)
  found <- found[order(key, method = "radix")]
  factor(x, found, exclude = NULL)
}

# Dates such as 2024-03-31 14:30, or such as 31/03/2024 in the given order. A time with an offset is moved to UTC.
as_time <- function(x, order = "%d %m %Y") {
  x <- sub("T", " ", as.character(x))
  time <- as.POSIXct(gsub("[/.-]", " ", x), "UTC", format = order)
  for (iso in c("%F", "%F %R", "%F %H:%M:%OS")) {
    read <- as.POSIXct(x, "UTC", format = iso)
    fits <- grepl("^[0-9]{4}-", x) & !is.na(read)
    time[fits] <- read[fits]
  }
  zone <- "^.*:[0-9.]+([+-])([0-9]{2}):?([0-9]{2})?$"
  moved <- grep(zone, x)
  part <- function(pattern) as.numeric(sub(zone, pattern, x[moved]))
  time[moved] <- time[moved] - 3600 * part("\\1\\2") - 60 * part("\\10\\3")
  time
}

# Dates as days since 1970, for arithmetic.
days <- function(time) as.numeric(time) / 86400

# Days since 1970 as dates.
from_days <- function(count) as.POSIXct(round(count * 86400, 3), "UTC", origin = "1970-01-01")

# A number that changes with any cell of a column, any level and their order, but not with a number's last digits.
checksum <- function(x) {
  key <- if (is.factor(x)) {
    spelling <- function(level) sum(utf8ToInt(level) * as.numeric(seq_len(nchar(level)))) %% 1000003
    (vapply(enc2utf8(levels(x)), spelling, 0, USE.NAMES = FALSE) + sqrt(2) * seq_len(nlevels(x)))[x]
  } else if (is.numeric(x)) {
    ifelse(x == 0, 0.25, 1000 * log(abs(x)) + sign(x))
  } else {
    round(1000 * as.numeric(x)) %% 1000003
  }
  sum(cos(sqrt(seq_along(x)) * 1000 + replace(key, is.na(key), 0.5)))
}

# Stops unless each column has the checksum that it had in Assay.
check_reading <- function(data, checksums) {
  differs <- !(abs(vapply(data, checksum, 0) - checksums) < 1e-5) %in% TRUE
  if (any(differs)) {
    stop("R did not read the data as Assay did. These columns differ: ", toString(names(data)[differs]), ". ",
         "If the file has changed, export the script again, or remove the call of check_reading.", call. = FALSE)
  }
}

# Differences to 14 digits of the largest number that each came from, so that 1.1 - 1 and 2.3 - 2.2 tie.
decimal_differences <- function(differences, ...) {
  size <- do.call(pmax, lapply(list(...), abs))
  ifelse(size > 0, round(differences, 13 - floor(log10(size))), differences)
}
