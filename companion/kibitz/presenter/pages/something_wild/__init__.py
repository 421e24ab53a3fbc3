"""The pages of Something Wild!"""
