"""A teacher's tasks, with secrets that no site may hold."""

SECRET_NAME, SECRET_WIDTH = "secret_steps", 77
PICTURE = b"\x89PNG\r\n\x1a\n not really"
STATEMENT = """Walk {steps} steps.

<script>document.title = "taken"</script> ![the map](map.png) ![far away](https://example.invalid/a.png)

## Hint

Count `go_forward`.
"""


def write_tasks(folder, steps):
    files = {
        "task.toml": 'title = "A walk"\n[[worlds]]\nmap = "shown.map"\n[[worlds]]\nmap = "hidden.map"\nhidden = true\n',
        "task.md": STATEMENT.format(steps=steps),
        "solution.rob": f"main = {SECRET_NAME}\n{SECRET_NAME} = Repeat {steps} go_forward\n",
        "shown.map": "S(5,1) R(0,0,1)",
        "hidden.map": f"S({SECRET_WIDTH},1) R(0,0,1)",
        "map.png": PICTURE,
    }
    (task := folder / "week-3/walk").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (task / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return task.parent
