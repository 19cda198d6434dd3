"""The course: the exercises' checks, the design of a planned audit, and graded work."""

from biasbook.course.checking import check

__all__ = ["check"]
