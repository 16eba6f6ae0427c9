"""The default method: a self-trained classifier over several views of each name."""
