"""Turn a formula into cases that the methods know. The checker tests what a proof uses."""
