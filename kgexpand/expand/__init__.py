"""Set expansion: the iteration and its methods."""
