# The seconds of a BDgraph run on FILE.csv, and then for each iteration which edges are present, as a line of 0 and 1.
suppressMessages(library(BDgraph))
scores <- scale(read.csv(commandArgs(trailingOnly = TRUE)[1]))
seconds <- system.time(capture.output(
  fit <- bdgraph(scores, iter = 12000, burnin = 2000, save = TRUE, cores = 1, verbose = FALSE)
))[["elapsed"]]
cat(seconds, fit$sample_graphs[fit$all_graphs], sep = "\n")
