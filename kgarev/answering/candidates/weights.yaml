weights: {name: 0.3, definition: 0.3, family: 0.3, words: 0.3, covered: 0.7, named: 2, against: -2, family_path: 1, path: 0.2, meaning: 4, is_named: -1, lacking: 1.2}
sharpness: 1
damping: 0
trust_in_model: 0.4
