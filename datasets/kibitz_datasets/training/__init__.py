"""Trains the networks that recognise cards on renders with Ultralytics, and exports them."""
