"""Files on disk: folders that are whole or absent, and users' text files."""
