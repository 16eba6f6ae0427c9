// Every procedure that the server offers.
SHOW PROCEDURES YIELD name
RETURN name
