"""The tuned reply generator: its prompt, adapter, runtime, training and evaluation."""
