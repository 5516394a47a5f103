"""Large shattered sets made of small ones: find a formula's repeated parts, and place copies."""
