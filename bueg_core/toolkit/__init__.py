"""What an interface needs beyond the manual's names. The app imports nothing else from the core."""
