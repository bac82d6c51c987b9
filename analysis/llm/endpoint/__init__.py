"""An OpenAI-compatible server as the model."""
