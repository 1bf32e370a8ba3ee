"""Lessons as files for researchers and teachers."""
