"""Answers to general questions, from the company's own documents."""
