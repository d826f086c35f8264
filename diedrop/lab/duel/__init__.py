"""Bots for Die Drop, and the batches of fights that measure balance."""
