"""Moves the family's data in and out: backup, restore, import and erasing."""
