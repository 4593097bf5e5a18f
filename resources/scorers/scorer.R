# A model fitted in Gauss Desktop. It needs only base R.
#
# From R:       source("scorer.R"); predict_table(a data frame)
# As a script:  Rscript scorer.R TABLE.csv [--decimal ,] [--encoding NAME] > predictions.csv
#
# A row that lacks a value, or has a level that the model never met, is left unscored, and its
# "note" says why.

#MODEL

# A data frame, "predicted" first. A row that cannot be scored gets NA.
predict_table <- function(table, decimal = ".") {
  cells <- lapply(COLUMNS, function(column) table[[find_column(column$name, names(table))]])
  raw <- Map(read_column, COLUMNS, cells, decimal)
  x <- features(raw)
  complete <- rowSums(is.na(x)) == 0
  found <- if (length(MODEL$classes)) classify(x[complete, , drop = FALSE]) else regress(x[complete, , drop = FALSE])
  found <- lapply(found, function(values) values[match(seq_along(complete), which(complete))])
  scored <- is.finite(Filter(is.numeric, found)[[1]])
  found <- lapply(found, function(values) replace(values, !scored, NA))
  note <- character(nrow(x))
  note[scored & is.na(found$predicted)] <- MODEL$rejection_note
  for (i in which(!scored)) note[i] <- reason(lapply(cells, `[`, i), lapply(raw, `[`, i), x[i, ])
  structure(c(found, list(note = note)), class = "data.frame", row.names = seq_len(nrow(x)))
}

# The matrix that the model takes, with NA where a feature cannot be computed.
features <- function(raw) {
  value <- function(part) {
    j <- column_place(part[[1]])
    switch(part[[2]],
      value = raw[[j]],
      level = as.numeric(raw[[j]] == match(part[[3]], COLUMNS[[j]]$levels)),
      log = suppressWarnings(log(raw[[j]])),
      sqrt = suppressWarnings(sqrt(raw[[j]])),
      power = raw[[j]]^part[[3]]
    )
  }
  x <- do.call(cbind, lapply(FEATURES, function(parts) Reduce(`*`, lapply(parts, value))))
  replace(x, is.na(x) | abs(x) > MODEL$largest, NA)
}

column_place <- function(name) match(name, vapply(COLUMNS, `[[`, "", "name"))

centred <- function(x, centre) x - rep(centre, each = nrow(x))

# The fitted value, the noise's plug-in SD and the 95% prediction interval.
regress <- function(x) {
  predicted <- FORMULA[["intercept"]] + drop(x %*% FORMULA[["coefficients"]])
  interval <- FORMULA[["interval"]]
  reach <- NA # A ridge or an exact fit has no interval.
  if (length(interval)) {
    whitened <- centred(x, interval$centre) %*% t(interval$whitener)
    reach <- interval$scale * sqrt(1 + (1 + rowSums(whitened^2)) / interval$n)
  }
  sd <- rep(FORMULA[["sd"]], nrow(x))
  list(predicted = predicted, sd = sd, low = predicted - reach, high = predicted + reach)
}

# The class of least expected cost, and the posteriors.
classify <- function(x) {
  scores <- if (is.null(FORMULA[["weights"]])) {
    squares(x) + counted(x)
  } else {
    centred(x, FORMULA[["centre"]]) %*% t(FORMULA[["weights"]])
  }
  scores <- centred(scores, -log(MODEL$priors) - FORMULA[["constants"]])
  odds <- exp(scores - row_maxima(scores))
  posteriors <- odds / rowSums(odds)
  regret <- posteriors %*% (MODEL$costs + row_maxima(-MODEL$costs))
  tied <- regret <= -row_maxima(-regret) * (1 + 1e-10)
  chances <- lapply(seq_along(MODEL$classes), function(k) posteriors[, k])
  names(chances) <- paste0("p_", MODEL$classes)
  chosen <- max.col(tied, "last") # A tie goes to the later class.
  if (!is.null(MODEL[["reject"]])) {
    least <- -row_maxima(-posteriors %*% MODEL$costs)
    chosen[which(least > MODEL[["reject"]] * (1 + 1e-10))] <- NA
  }
  found <- c(list(predicted = MODEL$classes[chosen]), chances)
  if (!is.null(FORMULA[["df"]])) {
    own <- distances(x)[cbind(seq_len(nrow(x)), max.col(posteriors, "first"))]
    df <- if (FORMULA[["df"]]) FORMULA[["df"]] else NA
    found <- c(found, list(typicality = stats::pchisq(own, df, lower.tail = FALSE)))
  }
  found
}

row_maxima <- function(x) x[cbind(seq_len(nrow(x)), max.col(x, "first"))]

# Class k's whitener: a matrix, which the classes may share, or a scale for each feature.
whitener <- function(k) {
  matrices <- FORMULA[["whiteners"]]
  if (is.null(matrices)) FORMULA[["scales"]][k, ] else matrices[[min(k, length(matrices))]]
}

whiten <- function(x, w) if (is.matrix(w)) x %*% t(w) else x * rep(w, each = nrow(x))

# The squared Mahalanobis distance of each row from each class.
distances <- function(x) {
  from <- function(k) rowSums(whiten(centred(x, FORMULA[["means"]][k, ]), whitener(k))^2)
  do.call(cbind, lapply(seq_along(MODEL$classes), from))
}

# The Gaussians' part of each class's score, less the nearest class's.
# What two classes share then cancels exactly, even for a distant row.
squares <- function(x) {
  means <- FORMULA[["means"]]
  nearest <- max.col(-distances(x), "first")
  excess <- matrix(NA_real_, nrow(x), nrow(means))
  for (j in unique(nearest[!is.na(nearest)])) {
    rows <- which(nearest == j)
    own <- centred(x[rows, , drop = FALSE], means[j, ])
    twice <- 2 * whiten(own, whitener(j))
    for (k in seq_len(nrow(means))) {
      apart <- whiten(t(means[k, ] - means[j, ]), whitener(k))
      gap <- centred(whiten(own, whitener(k) - whitener(j)), apart)
      excess[rows, k] <- rowSums(gap * (gap + twice))
    }
  }
  -excess / 2
}

# The sum of log P(level | class) over the categories that are counted.
counted <- function(x) {
  total <- 0
  for (table in FORMULA[["tables"]]) {
    places <- seq_len(ncol(table[[2]]) - 1)
    level <- 1 + drop(x[, table[[1]] + places, drop = FALSE] %*% places)
    total <- total + t(log(table[[2]]))[level, , drop = FALSE]
  }
  total
}

# Why one row is not scored: the column and the value that stopped it.
reason <- function(cells, raw, x) {
  fill <- function(template, name, value) sprintf(gsub("{}", "%s", template, fixed = TRUE), name, value)
  texts <- vapply(cells, tidy, "")
  shown <- ifelse(nzchar(texts), texts, NOTES$empty)
  lacking <- which(is.na(unlist(raw)))
  for (j in lacking) {
    if (COLUMNS[[j]]$kind == "category" && !texts[j] %in% GAPS$labels) {
      return(fill(NOTES$level, COLUMNS[[j]]$name, shown[j]))
    }
  }
  for (k in which(is.na(x))) {
    read <- unique(vapply(FEATURES[[k]], `[[`, "", 1))
    if (!any(column_place(read) %in% lacking)) {
      values <- paste(read, "=", shown[column_place(read)], collapse = ", ")
      return(fill(NOTES$domain, NOTES$terms[k], values))
    }
  }
  if (length(lacking)) fill(NOTES$missing, COLUMNS[[lacking[1]]]$name, shown[lacking[1]]) else NOTES$other
}

tidy <- function(cells) trimws(enc2utf8(replace(as.character(cells), is.na(cells), "")))

# What labels share if they differ only by letter case, or as 1 and 1.0 do.
plain <- function(labels) sub("^(-?[0-9]+)[.,]00?$", "\\1", tolower(labels))

# Text that a spreadsheet would run as a formula gets an apostrophe.
escaped <- function(texts) {
  risky <- grepl(MODEL$formula_text, texts, perl = TRUE) & !grepl(MODEL$number_text, texts, perl = TRUE)
  ifelse(risky, paste0("'", texts), texts)
}

find_column <- function(name, names) {
  names <- tidy(names)
  for (same in list(names == name, names == escaped(name), tolower(names) == tolower(name), names == make.names(name))) {
    if (sum(same) == 1) return(which(same))
    if (any(same)) break
  }
  stop(sprintf("The table needs exactly one column '%s'.", name), call. = FALSE)
}

# Numbers, days since 1970, or for a category each row's place among its levels.
read_column <- function(column, cells, decimal) {
  texts <- tidy(cells)
  if (column$kind == "category") {
    loose <- plain(column$levels)
    loose[loose %in% loose[duplicated(loose)]] <- NA
    place <- match(texts, column$levels)
    place <- ifelse(is.na(place), match(texts, escaped(column$levels)), place)
    place <- ifelse(is.na(place) & !texts %in% GAPS$labels, match(plain(texts), loose), place)
    return(replace(place, column$levels[place] %in% column$unmet, NA))
  }
  if (column$kind == "date") {
    times <- ifelse(nchar(texts) == 10, paste(texts, "00:00"), sub("T", " ", texts))
    times <- ifelse(nchar(times) == 16, paste0(times, ":00"), times)
    valid <- grepl("^[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9:.]+$", times)
    values <- as.numeric(as.POSIXct(times, "UTC", format = "%Y-%m-%d %H:%M:%OS")) / 86400
    wanted <- "date written as 2026-01-31"
  } else {
    valid <- is.numeric(cells) | grepl(sprintf("^[-+]?([0-9]+[%s]?[0-9]*|[%s][0-9]+)([eE][-+]?[0-9]+)?$", decimal, decimal), texts)
    values <- if (is.numeric(cells)) cells else suppressWarnings(as.numeric(chartr(decimal, ".", texts)))
    wanted <- sprintf("plain number with decimal mark '%s'", decimal)
  }
  gap <- tolower(texts) %in% GAPS$numbers | values %in% GAPS$codes
  for (row in which(!gap & !(valid & is.finite(values)))) {
    stop(sprintf("Row %d, column '%s': '%s' is no %s.", row, column$name, texts[row], wanted), call. = FALSE)
  }
  replace(as.numeric(values), gap, NA)
}

# A list of columns of text, under the names in the file's first line.
read_file <- function(path, encoding) {
  text <- iconv(list(readBin(path, "raw", file.size(path))), encoding, "UTF-8")
  if (is.na(text)) stop(sprintf("The table is not %s text.", encoding), call. = FALSE)
  lines <- strsplit(trimws(sub("^\ufeff", "", text), whitespace = "[\r\n]"), "\r\n?|\n")[[1]]
  read <- function(lines, separator, skip_blank) {
    utils::read.table(
      text = lines, sep = separator, quote = "\"", colClasses = "character", comment.char = "",
      na.strings = character(), blank.lines.skip = skip_blank, fill = FALSE, encoding = "UTF-8"
    )
  }
  separators <- c("\t", ";", ",")
  widths <- vapply(separators, function(s) tryCatch(ncol(read(lines[1], s, TRUE)), error = function(e) 0L), 0L)
  cells <- read(lines, separators[which.max(widths)], max(widths) > 1)
  structure(lapply(cells, `[`, -1), names = vapply(cells, `[`, "", 1))
}

as_cells <- function(values) {
  if (is.numeric(values)) return(ifelse(is.na(values), "", sprintf("%.17g", values)))
  texts <- escaped(replace(values, is.na(values), ""))
  ifelse(grepl("[\",\r\n]", texts), paste0("\"", gsub("\"", "\"\"", texts), "\""), texts)
}

main <- function(arguments) {
  option <- function(flag, default) if (flag %in% arguments) arguments[match(flag, arguments) + 1] else default
  flags <- which(arguments %in% c("--decimal", "--encoding"))
  path <- arguments[!seq_along(arguments) %in% c(flags, flags + 1)]
  decimal <- option("--decimal", ".")
  if (length(path) != 1 || !file.exists(path) || !decimal %in% c(".", ",")) {
    stop("Usage: Rscript scorer.R TABLE.csv [--decimal ,] [--encoding NAME]", call. = FALSE)
  }
  table <- read_file(path, option("--encoding", "UTF-8"))
  added <- predict_table(table, decimal)
  own <- names(added)
  for (j in which(own %in% MODEL$yielding)) {
    own[j] <- setdiff(c(own[j], sprintf("%s (%d)", own[j], 1 + seq_along(table))), tidy(names(table)))[1]
  }
  header <- c(ifelse(names(table) %in% own, paste(names(table), "(input)"), names(table)), own)
  rows <- do.call(paste, c(unname(lapply(c(table, added), as_cells)), sep = ","))
  writeLines(enc2utf8(c(paste(as_cells(header), collapse = ","), rows)), useBytes = TRUE)
}

if (sys.nframe() == 0) {
  tryCatch(main(commandArgs(trailingOnly = TRUE)), error = function(error) {
    message(conditionMessage(error))
    quit(status = 2)
  })
}
