"""The addresses of those views, a module for each."""
