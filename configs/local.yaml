# Everything runs on this machine. Use it with: kgarev answer "..." --settings configs/local.yaml
# The values that are set here are the defaults. Relative paths start from this file's folder.

graph: med
device: auto          # or cpu, cuda, cuda:1, mps
max_revisions: 2      # rounds of repair, 0 to 10
beam: 4               # other readings followed in a round of search
depth: 2              # rounds of search, 0 to 10
knowledge: needed     # when the model proposes from its own knowledge: needed, always or never
# suggestions: 5      # predictions beside every list, 0 to 10; unset, only where a question asks for candidates
strict: false         # true: recorded facts only, no predictions
closed_world: false   # true: the graph is complete, so absence means "no"

# Another Hugging Face model, in place of the default one with its shipped adapter:
# model: HuggingFaceTB/SmolLM2-1.7B-Instruct
# adapter: my-proposer

# The model that proposes from its own knowledge:
# knowledge_model: HuggingFaceTB/SmolLM2-1.7B-Instruct

# A reviewer checkpoint, in place of the graph's own:
# reviewer: my-reviewer

# The share of false triplets that the reviewer may accept, in place of the one that it was trained for:
# false_accepts: 0.01
