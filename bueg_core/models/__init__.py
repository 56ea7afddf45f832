"""Models and their priors. A model samples named draws, and makes networks of them."""
