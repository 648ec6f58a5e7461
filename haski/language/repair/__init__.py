"""Why a text is not a program, and the edits that mend it. `explaining` puts the stages in order.

Take `1 Main = repeat 3 times: go_foward &> take_item`.

1. `words` gives its tokens with their layout. It blanks out what came along with pasting, here the line number.
2. `drafts` finds where definitions were meant to begin, here `Main =`, and `notes` what was meant as a comment.
   `definitions` then checks them against each other.
3. `abridging` makes one word of each part that is right. `body` says what each of the others may be read as: with the
   help of `names` and the `phrasebook`, `repeat` as `Repeat` and `go_foward` as `go_forward`.
4. `search` tries the patterns of `habits` on them, and adds up the `costs`. `Repeat number command` matches twice: with
   one step as its command, or with both. `forms` prices each match, and by `layout` the colon speaks for both steps.
5. The cheapest reading brings its `mistakes`, each with its edits and its `wording`. With no close rival, it is sure.

A text that is too large or too broken for this gets the messages of `plain`, or of `other_files`.
"""
