"""Turns a snapshot into what is shown, asked and said, as values. It knows no screen: start at `table`."""
