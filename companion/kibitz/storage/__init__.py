"""The stored games and preferences, and their exports."""
