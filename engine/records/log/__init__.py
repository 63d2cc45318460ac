"""The log: the one strict form of a record, with its reader and its writer. It infers nothing."""
