# The reviewer that is shipped for the whole of `med`. Its steps are pinned, and its vectors are short so that it
# stays small. docs/training.md explains each key.
minutes: 20
relations: [has_phenotype, gene_disease, causes, gene_phenotype, treats, contraindicated, targets]

split:
  max_edges: 3000
  negatives: 1000

embeddings:
  dimensions: 32
  steps: 24000
