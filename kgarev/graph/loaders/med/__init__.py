"""`med`, the default graph: a core from installed packages, merged with downloaded sources."""
