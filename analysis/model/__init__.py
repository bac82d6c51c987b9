"""What a language model adds: judging, diagnoses and patches. Nothing it claims is taken on trust."""
