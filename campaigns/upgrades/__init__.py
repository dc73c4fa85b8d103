"""Bringing what earlier releases stored into today's shape, for migrations and campaign files.

These modules work on plain values and import nothing else of Retinue, so that they never change.
"""
