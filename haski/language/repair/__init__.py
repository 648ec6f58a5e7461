"""Why a text is not a program, and the edits that mend it.

`words` cleans away what came along with pasted text, `drafts` finds where definitions were meant to begin, and `search`
finds the cheapest reading of each body from `names` and `habits`. `explaining` puts these in order.
"""
