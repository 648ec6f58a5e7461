"""All that a person does at a screen, without the screen.

Nothing here imports pygame, starts a thread, reads a clock or touches a disk. A front end hands in a `storage.Storage`
and `questions.Dialogs`, and drives a `model.Model`: it draws the model's `view()`, forwards what the person does to its
`actions()` and `inputs()`, tells it how much time has passed, and advances its long work a slice at a time.

The window calls these methods itself. `remote.Remote` offers the same in JSON, to a front end in another language.
"""
