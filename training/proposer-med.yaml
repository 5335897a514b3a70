# The last stage of the shipped proposer: the questions of `med`, with the older graphs mixed in so that they are kept.
# kgarev train-proposer --graph med --graph med-core --graph hetionet --graph hpo --config training/proposer-med.yaml
# med-core is `med` without its downloaded sources.
minutes: 600
steps: 450
seed: 13
learning_rate: 0.00022
examples_per_step: 16
invented_schemas: 0.05
shares: {med: 6.2, med-core: 1, hetionet: 2.3, hpo: 0.5}
families:
  med: &clinical {idiom: 16, detail: 5.5, explain: 2.5, describe: 2.5, identify: 4, two things: 3, inheritance: 6,
    unanswerable: 1.5, check: 1.5, chain: 0.4, ranking: 0.3, conditions: 0.5, bound: 0.4}
  med-core: *clinical
test_steps: 15
