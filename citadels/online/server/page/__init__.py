"""The server's side of the page in `resources/web/`. Its routes may change with the page."""
