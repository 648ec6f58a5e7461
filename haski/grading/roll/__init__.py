"""Who is in the class, what each has handed in, and which row of a sheet is theirs."""
