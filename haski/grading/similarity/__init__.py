"""Programs that share what is rare in their class.

`traits` lists what a program has whatever its names, order and layout, `detours` among them. `groups` compares them.
"""
