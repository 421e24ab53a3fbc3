"""The hand detector: its dataset, and its training as an Ultralytics pose model."""
