"""From what a person types to a definition. Certificates never pass through here."""
