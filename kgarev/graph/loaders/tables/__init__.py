"""Tables as people save them: finding their cells, and what their columns mean."""
