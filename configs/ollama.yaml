# A model that Ollama serves on this machine:
#   ollama pull llama3.2

endpoint: http://localhost:11434/v1
model: llama3.2
timeout: 120   # the first request waits for the model to load
