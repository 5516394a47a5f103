"""What is said of each kind of result. The terminal, reports and notebooks only lay it out."""
