"""The screens. They compose widgets and pass on keys."""
