"""A visit to every page, act and API route, for the query counts and for the benchmark.

The routes come from the URLconf. One that the tour can't fill in stops it, until `inputs` says how.
"""
