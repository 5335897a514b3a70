# A model that llama.cpp serves on this machine:
#   llama-server --model model.gguf --alias local --port 8080 --ctx-size 4096

endpoint: http://localhost:8080/v1
model: local
timeout: 120
