"""Knowledge graphs: their schema, look-ups and paths, and how they are loaded, stored and updated."""
