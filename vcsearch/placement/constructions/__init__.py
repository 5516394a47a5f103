"""Affine rules, for shattered sets with too many labelings to list. The checker tests each."""
