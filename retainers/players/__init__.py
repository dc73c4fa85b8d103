"""Seating players, and their pages, which are built from public fields alone."""
