"""Asking language models, hosted or local, with every reply recorded."""
