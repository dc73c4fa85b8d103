"""The pages and forms of expeditions."""
