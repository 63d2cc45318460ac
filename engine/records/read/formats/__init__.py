"""From bytes to rows: text, delimited tables, JSON and workbooks."""
