"""UNO, as it is shown and spoken."""
