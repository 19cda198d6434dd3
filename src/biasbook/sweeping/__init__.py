"""A sweep: one study over a grid of parameters, a run folder for each point, on a Dask cluster."""
