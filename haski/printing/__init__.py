"""Tasks on paper."""
