"""Setting out, and settling wages, shares, XP and loyalty in one act on the way back."""
