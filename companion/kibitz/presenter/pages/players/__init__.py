"""The saved players, and choosing who plays."""
