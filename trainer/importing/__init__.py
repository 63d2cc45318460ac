"""What the importer brings to the evenings, which themselves read only logs."""
