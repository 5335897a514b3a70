# Written by scripts/fit_weighing.py. scoring.py says what each number is.
weights:
  definition: 0.047
  covered: 0.372
  named: 0.207
  near: 0.448
  paths: 0.0
  against: -0.53
  relevance: 0.249
  breadth: -0.635
  restated: 0.0
sharpness: 0.909
damping: 0.289
lacking: 0.3
lacking_share: 0.633
trust_in_model: 0.448
