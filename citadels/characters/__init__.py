"""The characters, a file for each rank. Importing this package registers them all."""

from citadels.characters import rank1, rank2, rank3, rank4, rank5, rank6, rank7, rank8, rank9

__all__ = ["rank1", "rank2", "rank3", "rank4", "rank5", "rank6", "rank7", "rank8", "rank9"]
