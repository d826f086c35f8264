"""Printed sheets and plots. `fitting` and `labels` load no matplotlib, so the app shares them."""
