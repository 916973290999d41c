"""A server for measurements on a CPU, which runs many replies in each pass of 8-bit weights."""
