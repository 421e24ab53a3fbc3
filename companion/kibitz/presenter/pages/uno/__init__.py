"""The pages of UNO, in every edition."""
