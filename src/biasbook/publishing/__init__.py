"""Executes notebooks, and makes reports and the book from them."""
