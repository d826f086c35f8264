"""What users keep and share: their grids and characters, their parties, and packs."""
