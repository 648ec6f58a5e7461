"""Why a text is not a program, and how to mend it.

Each stage reports the mistakes that it knows, and hands on the text as if its hints had been followed. So one mistake
gives one message. `explaining` puts the stages in order.
"""
