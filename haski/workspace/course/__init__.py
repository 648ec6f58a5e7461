"""The course without a screen. `course.Course` is the model that a front end drives, and it shows one page at a time:

    overview.Overview        the list of tasks, with the ticks that `progress` gives
    task_page.TaskPage       a `statement`, a `task_workbench` on its `worlds`, a `checker`, and earlier `versions`
    playground.Playground    a studio that remembers
    waiting                  while a task is loaded, or if it is broken

`lessons` has the tasks, and `work_folder` the student's files, each task's with a `history`. `taking_along` asks the
questions about a zip or another folder, `packing` gathers the work, and `merging` brings it in.
"""
