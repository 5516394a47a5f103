"""Users' points, from a file, a command line or Python data, as exact tuples."""

from .reading import read_points

__all__ = ["read_points"]
