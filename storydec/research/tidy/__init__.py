"""Lessons as tidy data. One schema describes the frames, the exported files and the codebook."""
