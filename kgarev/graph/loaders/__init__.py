"""Reading graphs from files, one module for each format."""
