"""Pages to keep: reviews, the class report, the teacher's guide and the print set."""
