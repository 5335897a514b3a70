"""The deep reviewer: a model that knows medicine corrects the graph score where that is unsure."""
