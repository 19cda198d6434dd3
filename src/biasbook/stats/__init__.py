"""Paired inference that resamples clusters, verdicts, and Bambi fits with their diagnostics."""
