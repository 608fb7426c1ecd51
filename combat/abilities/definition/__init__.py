"""What an ability is: plain data, the words that a game adds, and how a definition is read and read back."""
