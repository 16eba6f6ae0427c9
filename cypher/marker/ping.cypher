// Ask for nothing, to learn that the server answers and what it is.
RETURN 1
