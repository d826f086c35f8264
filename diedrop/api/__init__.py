"""What the commands do, as functions that give results. `cli` only reads their options and prints."""
