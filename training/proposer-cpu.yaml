# A proposer from nothing, on about as many examples as the shipped one. docs/proposer.md explains each key.
minutes: 200
max_steps: 2600
start: scratch
learning_rate: 0.0004
