"""The screens of Shooting the Dice."""
