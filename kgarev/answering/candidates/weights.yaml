# Written by scripts/fit_weighing.py. scoring.py says what each number is.
weights:
  definition: 0.0
  covered: 0.297
  named: 0.285
  near: 0.563
  paths: 0.0
  against: -0.909
  relevance: 0.227
  breadth: 0.0
  restated: 0.0
sharpness: 0.975
damping: 0.293
lacking: 0.3
lacking_share: 0.928
trust_in_model: 0.448
