"""Results to look at: figures, HTML pages and Markdown."""

from .api import markdown, plot, report

__all__ = ["markdown", "plot", "report"]
