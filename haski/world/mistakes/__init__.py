"""What was meant where the text of a map is not an entry, and how to mend it. Only a broken map imports this."""
