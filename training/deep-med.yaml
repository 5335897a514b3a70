# The deep reviewer that is shipped for `med`. docs/deep-reviewer.md explains each key.
relations: [treats, causes, has_phenotype]
