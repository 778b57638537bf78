"""Many games between bots, in this process, in several, or on a cluster."""
