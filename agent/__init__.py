"""Classifies and drafts with a language model. It holds the model key and nothing else."""
