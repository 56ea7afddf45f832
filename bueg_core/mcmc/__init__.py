"""The run loop, named draws and convergence, which are the same for every model."""
