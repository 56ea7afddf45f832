# Peers for repeated measures. Usage: Rscript repeated.R lme4|lavaan FILE.csv
# Prints the seconds, and then the slopes (a row's item to a column's) and the partial correlations, row by row.
arguments <- commandArgs(trailingOnly = TRUE)
data <- read.csv(arguments[2])
partial <- function(covariance) -cov2cor(solve(covariance))

# As mlVAR's "orthogonal" first step: lagged items centred on the person's mean, the other items' means, and
# uncorrelated random slopes. The file has id, and x1.., y1.. and m1.. for the earlier, the later and the mean answers.
with_lme4 <- function() {
  suppressMessages(library(lme4))
  items <- seq_len((ncol(data) - 1) / 3)
  lagged <- paste0("x", items, collapse = " + ")
  seconds <- system.time(fits <- lapply(items, function(item) {
    means <- paste0("m", items[-item], collapse = " + ")
    model <- sprintf("y%d ~ %s + %s + (%s || id)", item, lagged, means, lagged)
    suppressMessages(suppressWarnings(lmer(as.formula(model), data, REML = FALSE)))
  }))[["elapsed"]]
  slopes <- sapply(fits, function(fit) fixef(fit)[paste0("x", items)])
  means <- unique(data[paste0("m", items)])
  list(seconds, slopes, partial(cov(sapply(fits, residuals))), partial(cov(means)))
}

# The random-intercept cross-lagged model with equal slopes and residuals. The file is wide: v1_1, v1_2, ...
with_lavaan <- function() {
  suppressMessages(library(lavaan))
  items <- unique(sub("_.*", "", names(data)))
  waves <- seq_len(ncol(data) / length(items))
  lines <- character()
  add <- function(...) lines <<- c(lines, sprintf(...))
  for (a in items) {
    add("R%s =~ 1 * %s_%d", a, a, waves)
    add("w%s_%d =~ 1 * %s_%d", a, waves, a, waves)
    add("%s_%d ~ mean%s * 1", a, waves, a)
    for (b in items) {
      add("w%s_%d ~ b%s%s * w%s_%d", b, waves[-1], a, b, a, waves[-1] - 1)
      if (a <= b) {
        add("R%s ~~ t%s%s * R%s", a, a, b, b)
        add("w%s_1 ~~ w%s_1", a, b)
        add("w%s_%d ~~ e%s%s * w%s_%d", a, waves[-1], a, b, b, waves[-1])
      }
    }
  }
  seconds <- system.time(fit <- lavaan(paste(lines, collapse = "\n"), data))[["elapsed"]]
  named <- function(start, sorted) outer(items, items, function(a, b) {
    coef(fit)[if (sorted) paste0(start, pmin(a, b), pmax(a, b)) else paste0(start, a, b)]
  })
  variances <- diag(lavInspect(fit, "cov.lv"))
  sd <- sapply(items, function(item) sqrt(mean(variances[paste0("w", item, "_", waves)])))
  list(seconds, named("b", FALSE) * outer(sd, 1 / sd), partial(named("e", TRUE)), partial(named("t", TRUE)))
}

for (part in if (arguments[1] == "lme4") with_lme4() else with_lavaan()) cat(t(part), "\n")
