"""Works out a static type for everything that Python leaves open."""
