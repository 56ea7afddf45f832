"""The default of every setting. This module imports nothing, so that the command line's help can read it at once."""

# Sampling
PRIOR = "Adaptive"
SHAPE = 1.0  # of λ's Gamma hyperprior
RATE = 0.01
CHAINS = 8
BURN_IN = 250
DRAWS = 10_000  # over all chains
ROBUST = True
ORDINAL = False
MISSING = "impute"

# Summaries
METHOD = "span"
LEVEL = 0.95
CERTAINTY = 0.9
COMMUNITIES = "detect"

# Classical methods
GAMMA = 0.5
CLASSICAL_MISSING = "pairwise"
BOOTSTRAPS = 1000

# Simulation
STUDY_NETWORK = "psych"
STUDY_SIZE = 300
STUDY_REPLICATIONS = 100
STUDY_SEED = 1
PAPER_REPLICATIONS = 1000
CHECK_REPLICATIONS = 60  # of each truth
