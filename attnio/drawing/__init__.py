"""Pictures of attention, the same on the page, in a notebook and in a file; and charts."""
