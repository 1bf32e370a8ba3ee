"""Studies: a researcher's design, the classes that take part in it, and their consent."""

from storydec.lesson.study.design import Study
from storydec.lesson.study.enrolling import enrol_in_study, study_of
from storydec.lesson.study.loading import load_study

__all__ = ["Study", "enrol_in_study", "load_study", "study_of"]
