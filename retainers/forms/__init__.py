"""The forms that lead to those actions."""
