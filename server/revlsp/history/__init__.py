"""What git knows: people, baselines, and who wrote each sentence."""
