weights: {definition: 0.2, covered: 0.5, named: 0.6, near: 0.2, paths: 0.1, against: -2, relevance: 0.4}
sharpness: 2
damping: 0.3
lacking: -0.3
lacking_share: 0.5
trust_in_model: 0.4
