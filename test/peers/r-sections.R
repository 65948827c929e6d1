# Runs an exported script section by section, and after each works out the probe that is named for it.
probes <- jsonlite::read_json("probes.json")
lines <- readLines("script.R", encoding = "UTF-8")
session <- new.env(parent = globalenv())
found <- list()
pdf(NULL)
for (section in split(lines, cumsum(grepl("^# .* ----$", lines)))) {
  id <- sub("^.*\\((.*)\\) ----$", "\\1", section[1])
  found[[id]] <- tryCatch(
    {
      output <- capture.output(source(exprs = parse(text = section), local = session, print.eval = TRUE))
      value <- if (!is.null(probes[[id]])) unname(as.vector(eval(parse(text = probes[[id]]), session)))
      list(value = value, printed = length(output))
    },
    error = function(error) list(error = conditionMessage(error))
  )
}
jsonlite::write_json(found, "found.json", digits = NA, na = "null", null = "null", auto_unbox = TRUE)
