"""The course in the window. `screen.CourseScreen` shows either the overview or the page of one task.

    state                                                      drawn by
    lessons.Lesson      a task, loaded when it is needed
    progress.Progress   which of them the files solve          overview.Overview
    desk.Desk           the work folder and its open programs
    bench.TaskBench     a workbench on one task's worlds       page.TaskPage, with `brief` beside it
    check.Check         the verdict, while it still holds      verdict_card.VerdictCard

Whatever may take long, making worlds and judging, goes through `job.start_job`. No job touches a document.
"""
