"""Reads cards that are shown to the camera on purpose: aiming, leftovers and challenged hands."""
