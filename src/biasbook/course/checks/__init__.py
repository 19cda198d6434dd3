"""A check for each exercise, named after the function that it tries. No solution is kept here."""
