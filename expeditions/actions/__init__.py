"""Setting out, settling and amending."""
