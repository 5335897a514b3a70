# A proposer from nothing, on about as many examples as the shipped one. docs/proposer.md explains each key.
minutes: 120
max_steps: 1200
start: scratch
learning_rate: 0.0004
invented_schemas: 0.1
