# Questions, with the names and triplets in them, are sent to OpenAI.
# The key comes from OPENAI_API_KEY or KGAREV_API_KEY, in the environment or in .env.

endpoint: https://api.openai.com/v1
model: gpt-4.1-mini
timeout: 60   # seconds for one request
retries: 2
