"""The trained reviewer, which judges the triplets that a graph lacks."""
