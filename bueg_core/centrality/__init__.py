"""Centrality measures on stacks of networks, and the methods that turn their draws into intervals."""
