"""The editor and its palette, by keys, mouse and finger."""

from playwright.sync_api import expect

LOOP = "main = While front_free go_forward &> go_forward"


def test_a_fix_is_one_click_and_one_undo_and_its_mark_lies_on_the_word(student):
    wrong = "-- 🤖🤖 takes two units each\nmain = go_forwad &> turn_right"
    student.go("task=snail").write(wrong)
    expect(student.page.locator(".noted.error")).to_have_text("go_forwad")
    expect(student.editor.locator(".role-command")).to_have_text(["turn_right"])
    student.button("Write go_forward").click()
    assert student.text == wrong.replace("forwad", "forward")
    expect(student.page.locator(".noted.error")).to_have_count(0)
    student.page.keyboard.press("ControlOrMeta+z")  # the click has left the keys with the text
    assert student.text == wrong


def test_completion_takes_no_key_unasked(student):
    keys, offers = student.page.keyboard, student.page.get_by_role("option")
    student.go("task=gold").write("main = ")
    keys.type("take")
    expect(offers).to_have_text(["take_item"])
    keys.press("Enter")
    keys.type("take = go_f")
    keys.press("Tab")
    assert student.text == "main = take\ntake = go_forward"

    keys.type(" &> ")
    keys.press("Control+Space")
    expect(offers.first).to_have_attribute("aria-selected", "true")
    keys.press("ArrowDown")
    expect(student.editor).to_have_attribute("aria-activedescendant", "offer-1")
    second = offers.nth(1).inner_text()
    keys.press("Enter")
    assert student.text.endswith(f"go_forward &> {second}")


def test_a_word_that_is_corrected_ahead_of_python_is_still_completed(student):
    keys = student.page.keyboard
    assert student.go("task=gold").text
    with student.ahead_of_python():
        student.write("main = gi")
        keys.press("Backspace")
        keys.type("o_f")
        keys.press("Tab")
    assert student.text == "main = go_forward"


def test_tab_leaves_the_editor_both_ways(student):
    student.go("task=snail").editor.click()
    before = student.text
    for key in ("Tab", "Shift+Tab"):
        student.editor.press(key)
        expect(student.editor).not_to_be_focused()
    assert student.text == before


def test_a_keyboard_on_the_screen_corrects_nothing(student):
    student.go("task=snail")
    for name, value in {"autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}.items():
        expect(student.editor).to_have_attribute(name, value)


def test_the_run_is_marked_in_the_text(student):
    page = student.page
    student.go("task=to-the-wall").write(LOOP)
    for _ in " &> go_forward":
        page.keyboard.press("ArrowLeft")
    expect(page.locator(".mark.covered").last).to_have_text("go_forward")
    page.keyboard.press("F7")
    expect(page.locator(".mark.answer")).to_have_attribute("data-label", "true")
    expect(page.locator(".mark.next")).to_have_text("go_forward")
    expect(student.editor).to_have_text(LOOP)
    page.keyboard.press("Shift+F5")
    expect(page.locator(".mark.missed")).to_have_text("go_forward")


def test_a_click_on_a_number_sets_a_breakpoint_that_moves_with_its_line(student):
    page = student.page
    student.go("task=snail").write("main = turn_right &>\n  go_forward")
    page.locator(".cm-lineNumbers").get_by_text("2", exact=True).click()
    student.editor.press("ControlOrMeta+Home")
    page.keyboard.press("Enter")
    expect(page.locator(".cm-lineNumbers .breakpoint")).to_have_text("3")
    student.button("Play").click()
    expect(page.locator(".note[data-code=breakpoint]")).to_contain_text("line 3")


def test_each_robot_has_its_tab_and_a_message_leads_to_its_file(student):
    student.go("task=relay")
    first, second = student.page.locator(".tabs button").all()
    untouched = student.text
    second.click()
    expect(second).to_have_attribute("aria-pressed", "true")
    student.write("main = take_itm")
    first.click()
    expect(first).to_have_attribute("aria-pressed", "true")
    assert student.text == untouched
    expect(student.page.locator(".noted.error")).to_have_count(0)
    student.page.locator(".note.error .where").click()
    expect(student.page.locator(".noted.error")).to_have_text("take_itm")
    expect(student.editor).to_be_focused()


def test_gaps_are_filled_by_tapping_and_no_keyboard_comes_up(student):
    student.go("task=mushrooms").write("main = go_forward")
    student.editor.blur()
    for word in ("IfThen", "field_has_item", "take_item", "Go on after", "Repeat"):
        student.button(word).tap()
    gaps = student.editor.locator(".role-gap")
    expect(student.editor).to_contain_text("Repeat")  # `IfThen` had two gaps too
    expect(gaps).to_have_count(2)
    gaps.last.tap()
    student.button("turn_right").tap()
    expect(gaps).to_have_count(1)
    gaps.tap()
    student.button("3").tap()
    assert (
        " ".join(student.text.split()) == "main = go_forward &> IfThen field_has_item take_item &> Repeat 3 turn_right"
    )
    expect(student.editor).not_to_be_focused()


def test_with_the_keyboard_up_the_text_the_words_the_signs_and_play_are_in_sight(student):
    page = student.page
    page.set_viewport_size({"width": 390, "height": 750})
    student.go("task=snail")
    student.button("Write it").tap()
    student.write("\n" * 12 + "main = go_forward")
    # As Safari has it: the page keeps its size, and only what is visible of it shrinks.
    page.evaluate("""() => {
      Object.defineProperty(visualViewport, "height", { value: 380, configurable: true });
      visualViewport.dispatchEvent(new Event("resize"));
    }""")
    try:
        student.button("&>").tap()
        student.button("turn_right").tap()
        assert student.text.split() == ["main", "=", "go_forward", "&>", "turn_right"]
        expect(student.editor).to_be_focused()
        # A line is drawn anew when its colours come, so it is found and measured in one go.
        for part in (page.locator(".cm-line").last, *(student.button(name) for name in ("turn_right", "&>", "Play"))):
            expect(part).to_be_in_viewport(ratio=0.9)
            assert 0 < part.evaluate_all("([part]) => part.getBoundingClientRect().bottom") <= 380
        student.button("Play").tap()
        expect(student.editor).not_to_be_focused()
    finally:
        page.evaluate("delete visualViewport.height, visualViewport.dispatchEvent(new Event('resize'))")
    expect(page.get_by_role("region", name="The board")).to_be_visible()
