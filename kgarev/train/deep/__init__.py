"""Training the deep reviewer, on top of a graph's quick one."""
