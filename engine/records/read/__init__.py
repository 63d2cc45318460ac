"""From the bytes of a file to a Record. `reader` gives the order of the steps."""
