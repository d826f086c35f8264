"""The games' rules, and the log that records, undoes and saves any of them."""
