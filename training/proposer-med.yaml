# The last stage of the shipped proposer: the questions of `med`, with the older kinds mixed in so that they are kept.
# kgarev train-proposer --graph med --graph hetionet --graph hpo --config training/proposer-med.yaml
minutes: 600
steps: 470
seed: 13
learning_rate: 0.00025
examples_per_step: 16
invented_schemas: 0.08
shares: {med: 7, hetionet: 2, hpo: 1}
families: {idiom: 7, detail: 3, explain: 2, describe: 2, identify: 3, two things: 2.5, unanswerable: 1.4, check: 1.3,
  chain: 0.55, ranking: 0.5, conditions: 0.6, bound: 0.6}
test_steps: 10
