"""The screens of Lumen De Tenebris."""
