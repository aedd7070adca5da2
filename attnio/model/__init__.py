"""The network. It takes tensors, and needs no database."""
