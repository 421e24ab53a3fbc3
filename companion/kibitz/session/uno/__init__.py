"""UNO as the session plays it."""
