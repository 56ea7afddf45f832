# Seconds per call of the R functions that BUEG replaces, as "name seconds" lines.
# Usage: Rscript peers.R FILE.csv NAME...   with complete numeric rows in the file.
suppressMessages({ library(BDgraph); library(qgraph) })
arguments <- commandArgs(trailingOnly = TRUE)
answers <- as.matrix(read.csv(arguments[1]))
scores <- scale(answers)
network <- as.matrix(wi2net(solve(cor(scores) + diag(1e-6, ncol(scores)))))

# Doubles the calls until they take half a second, and then takes the better of two runs.
per_call <- function(run, calls = 1) {
  seconds <- function() system.time(capture.output(suppressWarnings(suppressMessages(run(calls)))))[["elapsed"]]
  while ((first <- seconds()) < 0.5) calls <- 2 * calls
  min(first, seconds()) / calls
}
sweeps <- function(data, method) function(calls) bdgraph(data, method = method, iter = calls, burnin = 1, cores = 1, verbose = FALSE)

peers <- list(
  bdgraph = function() per_call(sweeps(scores, "ggm"), 200),
  copula = function() per_call(sweeps(answers, "gcgm"), 20),
  centrality = function() per_call(function(calls) for (call in seq_len(calls)) centrality(network)),
  glasso = function() per_call(function(calls) for (call in seq_len(calls)) EBICglasso(cor(scores), nrow(scores)))
)
for (name in arguments[-1]) cat(name, peers[[name]](), "\n")
