"""Makes a record of a file in any other form. `importer` gives the order of the steps."""
