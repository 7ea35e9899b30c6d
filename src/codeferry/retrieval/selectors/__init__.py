"""Ways to choose exemplars: CAST, and the baselines that its paper compares it with."""
