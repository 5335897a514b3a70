"""Work on a graph and its name index together: loading, updating, mirroring and pushing."""
