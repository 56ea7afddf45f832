"""The Gibbs sampler: a sample in, draws of the network out."""
