# Rscript read_package.R FOLDER: reads an exported package, and compares veto rates with the table as the unit.
folder <- commandArgs(trailingOnly = TRUE)[1]
read <- function(name) read.csv(file.path(folder, paste0(name, ".csv")), encoding = "UTF-8", na.strings = "")
flag <- function(column) column == "true"

proposals <- read("proposals")
decided <- subset(proposals, !flag(undone) & outcome %in% c("passed", "failed"))
decided$failed <- decided$outcome == "failed"

# Bots' rehearsals count only if there is no real class. A game outside its condition has none, and drops out below.
lessons <- read("lessons")
real <- subset(lessons, !flag(played_by_bots))
if (nrow(real) > 0) decided <- subset(decided, lesson %in% real$lesson)
decided <- merge(decided, read("tables")[c("game", "table", "condition")], by = "game")

games <- aggregate(failed ~ game + lesson + table + condition, decided, mean)
tables <- aggregate(failed ~ lesson + table + condition, games, mean)
print(aggregate(failed ~ condition, tables, mean))
print(kruskal.test(failed ~ condition, tables))  # By ranks, for two conditions or more
