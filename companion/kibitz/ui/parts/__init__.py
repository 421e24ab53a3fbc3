"""Draws the presenter's pages, whatever they hold."""
