"""The base of every screen, and the parts that several features' screens share."""
