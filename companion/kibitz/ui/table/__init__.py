"""The table screen, and the widgets and sheets of it that every game shares."""
