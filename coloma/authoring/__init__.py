"""Tools for designers: checking, starting points, worksheets and editor schemas."""
