"""The commands by which the GM changes a fight outside its rules."""
