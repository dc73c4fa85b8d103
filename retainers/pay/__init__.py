"""The clock, wages, payments and the ledger."""
