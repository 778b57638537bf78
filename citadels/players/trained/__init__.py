"""What self-play has taught: small networks that `tools/bots/train.py` fits, and their inputs."""
