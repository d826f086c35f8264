"""Batches of throws, and the tools that answer a designer's questions with them."""
