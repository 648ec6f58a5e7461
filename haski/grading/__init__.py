"""Grading a class: download → students → programs → marks → the files for the teacher.

`uploads` lists a folder or a zip, `layouts` sorts its files by student, and `matching` finds each task's programs.
`workers` has them `judged`, `marks` puts the class together, and `results` writes `reports` and the teacher's sheet.
"""
