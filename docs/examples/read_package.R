# Rscript read_package.R FOLDER: reads an exported package, and compares veto rates with the table as the unit.
folder <- commandArgs(trailingOnly = TRUE)[1]
read <- function(name) read.csv(file.path(folder, paste0(name, ".csv")), encoding = "UTF-8", na.strings = "")
flag <- function(column) column == "true"

proposals <- read("proposals")
decided <- subset(proposals, !flag(undone) & outcome %in% c("passed", "failed"))
decided$failed <- decided$outcome == "failed"
decided <- merge(decided, read("tables")[c("game", "table", "condition")], by = "game")

games <- aggregate(failed ~ game + lesson + table + condition, decided, mean)
tables <- aggregate(failed ~ lesson + table + condition, games, mean)
print(t.test(failed ~ condition, tables, subset = condition %in% c("majority", "unanimity")))
