"""One pane or page a file. Each reads the store, and none reads another view."""
