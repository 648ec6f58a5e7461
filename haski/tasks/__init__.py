"""Tasks: their folders, their worlds and goals, and judging programs on them.

task = loading.load_task("gold")           # a folder, its task.toml, or the name of a course task
verdict = judging.judge(task, [source])    # once for each student; `finding` says which file is meant

`loading_task` and `judging` are the same in slices. `rules` and `task` declare the keys of task.toml.
"""
