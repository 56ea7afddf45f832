# Writes this folder's R, SPSS and Stata files from ../doubtful/clean.csv. make.sh runs it.
library(haven)
clean <- read.csv("../doubtful/clean.csv")
words <- c("Never", "Rarely", "Sometimes", "Often", "Always")

saveRDS(clean, "plain.rds")
saveRDS(as.matrix(clean), "matrix.rds", version = 2, compress = "bzip2")
saveRDS(cor(clean), "correlations.rds")

factors <- clean
factors[] <- lapply(clean, function(x) factor(words[x], words, ordered = TRUE))
factors$calm <- factor(6 - clean$calm, 5:1, ordered = TRUE)
factors$day <- as.Date("2024-03-01") + 0:99 %% 7
factors$site <- factor(rep(c("Köln", "Zürich"), 50))
waves <- list(first = clean[1:40, ], second = clean[41:100, ])
note <- "No table."
save(factors, waves, note, file = "several.rda", compress = "xz")

# The first answer is declared missing, and the second only labelled so.
coded <- clean
coded$calm[1:2] <- c(-9, 6)
labels <- c(setNames(1:5, words), "Don't know" = 6, "Skipped" = -9)
coded[] <- lapply(names(coded), function(name) {
  labelled_spss(as.double(coded[[name]]), labels, na_values = -9, label = paste("Gefühl:", name))
})
saveRDS(tibble::as_tibble(coded), "haven.rds")
write_sav(coded, "haven.sav")
write_sav(coded, "haven.zsav", compress = "zsav")
write_dta(zap_missing(coded), "haven.dta")
