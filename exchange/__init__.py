"""Files in and out: whole campaigns, rosters, spreadsheets, print and Markdown."""
