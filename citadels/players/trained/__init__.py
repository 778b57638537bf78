"""Small neural networks that `tools/bots/train.py` fits by self-play, and their features."""
