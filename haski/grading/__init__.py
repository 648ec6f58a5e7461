"""Grading a class: download → students → programs → marks → the files for the teacher.

`inputs` opens downloads and sheets, and `platforms` knows what they look like. `roll` tells who handed in what, with
`matching` for each task's programs, or `best_work` in a live class.
`workers` has them `judged`, and `marks` adds the teacher's `decisions`. `results`
leads through all of it, and writes the `reports` and the `filling` of the sheets into the `folder`.
"""
