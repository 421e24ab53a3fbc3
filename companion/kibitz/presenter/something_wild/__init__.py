"""Something Wild!, as it is shown and spoken."""
