# How people word the tests and the care of a disease, apart from drugs.
# Model-written. {h} is the head's name, {t} the tail's; (a|b) picks one, (a|) is optional.

diagnosed_by: &tested
  head: disease
  tail: test
  verbs: ["diagnosed by", "detected by", "has diagnostic test", "tested by"]
  reverse_verbs: ["diagnoses", "detects", "test for"]
  weight: 2.5
  forward: ["be diagnosed (by|with|using) {t}", "be (detected|confirmed|identified|tested) (by|with) {t}",
    "show up on {t}", "can be (picked up|found) (by|on) {t}", "be (screened|tested) for with {t}",
    "require {t} for diagnosis", "be (assessed|evaluated|monitored|investigated) (by|with) {t}"]
  backward: ["diagnose {h}", "detect {h}", "be used to (diagnose|confirm|screen for|monitor|assess) {h}",
    "be a (diagnostic|) test for {h}", "can (reveal|pick up|show) {h}", "(diagnose|detect|confirm|check for) {h}"]
  heads: ["(diseases|conditions) (diagnosed|detected) (by|with) {t}", "diagnostic uses of {t}",
    "disorders that show up on {t}"]
  tails: ["(diagnostic|) tests for {h}", "{h} (tests|diagnostics)", "investigations for {h}", "tests for {h}"]
  ask_heads: ["What (does|can) {t} (detect|diagnose|test for)?", "Why would a doctor order {t}?",
    "What is {t} looking for?"]
  ask_tails: ["How is {h} (diagnosed|detected|confirmed|tested for|picked up)?", "How (do you|do doctors|to|can I) (test for|check for|diagnose|screen for) {h}?",
    "What is the (workup|work-up|diagnostic workup) for {h}?", "How is {h} diagnosed?", "{h} (workup|testing|diagnostic test)",
    "(What|Which) (test|tests) (should I order|do I need|is done|are done) (for|to confirm|in suspected) {h}?"]
  ask_whether: ["(Would|Will) {t} (show|catch) {h}?", "Can you tell from {t} whether someone has {h}?",
    "{t} to diagnose {h}?"]

symptom_detected_by:
  <<: *tested
  head: symptom
  weight: 0.8
  heads: ["(findings|abnormalities) (detected|shown) (by|on) {t}", "signs that show up on {t}"]
  ask_heads: ["What (findings|abnormalities) (does|can) {t} (detect|show)?"]

managed_by:
  head: disease
  tail: test
  tail_nouns: ["procedure", "intervention", "medical action", "management option", "supportive measure",
    "non-drug treatment"]
  verbs: ["managed by", "has intervention", "has management"]
  reverse_verbs: ["manages", "intervention for"]
  weight: 2.5
  besides: ["treats"]
  forward: ["be managed (by|with) {t}", "be treated (by|with) {t}", "(call for|require|benefit from|respond to) {t}"]
  backward: ["be used to manage {h}", "be (used|recommended|done|performed|offered) (for|in) {h}", "(treat|help with|help in) {h}",
    "be part of the (management|care) of {h}", "be a treatment for {h}"]
  heads: ["(diseases|conditions) (managed|treated) (by|with) {t}", "indications for {t}"]
  tails: ["(interventions|procedures|management options|supportive measures|non-drug treatments) (for|in) {h}"]
  tail_tags: ["(for|in) {h}"]
  ask_heads: ["What is {t} (used|done|performed) for?", "When is {t} (indicated|recommended)?"]
  ask_tails: ["How is {h} managed?", "(What is|What's) the (management|standard of care|supportive care|care) (of|for) {h}?",
    "{h} (management|care|supportive care)", "management of {h}", "How (do you|to|should we) manage {h}?",
    "What can be done (for|about) {h}?"]
  ask_whether: ["(Would|Does|Can) {t} help (in|with|someone with) {h}?", "Is {t} an option (for|in) {h}?"]
