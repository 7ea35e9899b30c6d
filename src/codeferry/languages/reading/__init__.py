"""What the readers of compiled languages share."""
