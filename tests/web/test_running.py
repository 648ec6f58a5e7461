"""The worker, and the page's client for it."""

from playwright.sync_api import expect

THREE_STEPS = "main = go_forward &> go_forward &> go_forward"


def test_a_task_is_typed_played_and_checked(student):
    student.go("task=first-steps").write(THREE_STEPS)
    student.page.get_by_role("button", name="Play", exact=True).click()
    student.until("page.workbench.playback.tick === 3")
    student.page.get_by_role("button", name="Check", exact=True).click()
    expect(student.page.get_by_role("heading", name="Not yet")).to_be_visible()
    assert student.page.url.endswith("#task=first-steps")


def test_the_task_and_the_editor_are_there_before_python(visit):
    held = []
    early = visit(before=lambda page: page.route("**/wasm-*", lambda request: held.append(request)))
    early.run("haski.act('task-1')")
    expect(early.page.get_by_role("heading", name="First steps")).to_be_visible()
    early.write("main = go_forward")
    early.editor.press_sequentially(" &> go_forward -- 🤖 ü")
    early.page.get_by_role("button", name="Play", exact=True).click()
    assert early.state("python") == "starting"

    held[0].continue_()
    early.until("page?.workbench.playback.tick === 2 && page.workbench.playback.length === 2")
    early.editor.press("x")
    assert early.text == early.state("reply.view.writing.text") == "main = go_forward &> go_forward -- 🤖 üx"


def test_keys_that_outrun_python_all_arrive_in_order(student):
    student.go("task=slalom").write("")
    student.page.keyboard.type("main =\ngo_forward &>\nhop\nhop = turn_right\n")
    assert student.text == "main =\n  go_forward &>\n  hop\nhop = turn_right\n"
    student.act("undo")
    expect(student.editor.locator(".cm-line")).to_have_count(4)


def test_a_run_without_end_can_be_stopped(student):
    student.go("playground")
    student.drop("long.rob", b"main = Repeat 999999 (Repeat 999999 (turn_right &> drop_item &> take_item))")
    student.until("page.playback.length > 0 && state.writing.text.includes('999999')")
    student.act("end")
    assert student.state("reply.busy")
    student.act("play")
    tick = student.state("reply.view.course.page.playback.tick")
    assert "so far" in student.state("reply.view.course.page.playback.position")  # it was stopped while it was computed
    student.send("time", seconds=1, slices=1)
    assert student.state("reply.view.course.page.playback.tick") == tick


def test_the_deepest_programs_leave_the_worker_alive(student):
    student.go("task=snake")
    for program in (
        "main = " + "(Repeat 1 " * 99 + "go_forward" + ")" * 99,
        "main = " + "(" * 5000,
        "main = main &> main",
    ):
        student.write(program)
        student.act("check")
        student.until("page.task.verdict && !state.reply.busy")
    assert len(student.page.workers) == 1


def test_a_worker_that_dies_is_started_again(visit):
    watching = "Worker = class extends Worker { constructor(...all) { super(...all); window.worker = this; } }"
    student = visit("#task=first-steps", before=lambda page: page.add_init_script(watching)).ready()
    student.write(THREE_STEPS)
    assert student.text == THREE_STEPS
    student.page.context.set_offline(True)
    student.page.evaluate("worker.terminate()")  # without a word, as when the system wants its memory
    student.editor.press_sequentially(" -- typed meanwhile")
    student.until("state.python === 'starting'").ready()
    assert student.state("reply.view.writing.text") == f"{THREE_STEPS} -- typed meanwhile"

    for _ in range(12):  # after two deaths in a row, the page would leave the task
        student.send("time")
    student.until("state.python === 'starting'", first="worker.postMessage(null)")  # on which it fails
    student.editor.press("!")
    assert student.ready().text == f"{THREE_STEPS} -- typed meanwhile!"
    student.complaints.clear()


def test_the_address_follows_the_page_and_back_goes_back(student):
    student.act("task-2")
    student.act("task-after")
    assert student.page.url.endswith("#task=parcel")
    student.page.go_back()
    student.until("view.route === 'task=snail'")
    student.page.evaluate("location.hash = 'task=nowhere'")
    student.until("view.route === '' && 'cards' in page")
    student.page.go_back()
    student.until("view.route === 'task=snail'")


def test_the_maze_lab_makes_and_solves(student):
    student.act("mazes")
    student.act("solve")
    student.act("bfs")
    student.act("result")
    assert student.state("reply.view.mazes.lab.playback.tick") > 10


def test_no_other_host_can_be_asked(student, server):
    elsewhere = server.url.replace("127.0.0.1", "localhost")  # another host to the browser, but our own server
    fetching = "(url) => fetch(url, { mode: 'no-cors' }).then(() => 'fetched', () => 'refused')"
    assert student.page.evaluate(fetching, server.url) == "fetched"
    assert student.page.evaluate(fetching, elsewhere) == "refused"
    assert (
        student.page.workers[0].evaluate(
            fetching.replace("fetch(", "WorkerGlobalScope.prototype.fetch.call(self, "), elsewhere
        )
        == "refused"
    )
    assert all("Content Security Policy" in complaint for complaint in student.complaints)
    student.complaints.clear()


def test_the_page_and_python_speak_the_sites_language(build, server, visit):
    refusing = "Storage.prototype.setItem = () => { throw new Error() }"
    address = server.put("pseudo/", build(language="pseudo").files(offline=False))
    student = visit(f"{address}#task=snail", before=lambda page: page.add_init_script(refusing))
    expect(student.page.get_by_role("alert").filter(has_text="⟦")).to_be_visible()
    student.ready().act("leave")
    assert student.state("reply.question.title").startswith("⟦")
