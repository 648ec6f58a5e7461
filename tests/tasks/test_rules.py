"""Several right ends, routes, limits on size, a group's own rules, and forms that must do some of the work."""

import pytest

from haski.advice.causes import explain
from haski.cli.verdict_text import verdict_text
from haski.language.usage import count_words
from haski.messages import HaskiError, Source
from haski.tasks.demands import demands
from haski.tasks.exports.copies import students_files
from haski.tasks.exports.folders import add_files
from haski.tasks.judging import judge
from haski.tasks.loading import load_task
from haski.tasks.verifying import verify

WALK = "main = While front_free go_forward"
BLIND = "Repeat 99 (IfThen front_free go_forward)"
CORRIDORS = '[[worlds]]\nfamily = "corridor"\nlength = "1..8"\n'
ONE_MAP = '[[worlds]]\nmap = "a.map"\n'


def judged(task, *texts):
    return judge(task, [Source(f"{number}.rob", text) for number, text in enumerate(texts, 1)])


def codes(verdict):
    return [note.code for note in verdict.diagnostics]


@pytest.fixture(params=["teacher's folder", "students' copy"])
def made(request, task_folder, tmp_path):
    def make(settings, files=None):
        task = load_task(task_folder(settings, files))
        if request.param == "teacher's folder":
            return task
        add_files(tmp_path / "copy/walk", students_files(task))
        return load_task(tmp_path / "copy/walk")

    return make


@pytest.mark.parametrize(
    ("settings", "files"),
    [
        ("", {"a.goal.map": "S(9,1) R(8,0,1)", "a.goal-2.map": "S(9,1) R(2,0,1)", "solution.rob": None}),
        ("", {"a.goal-2.map": "S(9,1) R(2,0,1)"}),
        ('accept = "b.rob"\n', {"b.rob": "main = Repeat 2 go_forward"}),
        (
            'accept = ["b.rob", "solution.rob"]\n',
            {"b.rob": "main = Repeat 2 go_forward", "a.goal.map": "S(9,1) R(8,0,1)"},
        ),
    ],
)
def test_either_end_is_right_and_the_nearest_is_shown(made, settings, files):
    task = made(settings + '[[worlds]]\nmap = "*.map"', files | {"a.map": "S(9,1) R(0,0,1)"})
    verdicts = [judged(task, f"main = Repeat {steps} go_forward") for steps in range(9)]
    assert [steps for steps, verdict in enumerate(verdicts) if verdict.passed] == [2, 8]
    assert [verdicts[steps].failure.goal.robots[0].field for steps in (0, 4, 6, 7)] == [2, 2, 8, 8]
    assert "should stand on field 2" in verdict_text(task, verdicts[3])
    assert len(task.example.ends) == 2 and not task.warnings


def test_an_end_is_not_pieced_together_from_two(made):
    other = "main = go_forward &> turn_right"
    task = made('accept = ["b.rob"]\n' + ONE_MAP, {"a.map": "S(4,1) R(0,0,1)", "b.rob": other})
    assert [judged(task, text).passed for text in (other, "main = go_forward", WALK + " &> turn_right")] == [
        True,
        False,
        False,
    ]


def test_an_accepted_solution_for_several_robots(made):
    files = {"a.map": "S(3,2) R(0,0,1) R(3,0,1)", "idle.rob": "main = do_nothing"}
    task = made('files = ["a.rob", "b.rob"]\naccept = [["idle.rob", "solution.rob"]]\n' + ONE_MAP, files)
    idle = files["idle.rob"]
    assert [judged(task, *pair).passed for pair in [(WALK, WALK), (idle, WALK), (WALK, idle)]] == [True, True, False]


THERE_AND_BACK = "main = far &> Repeat 2 turn_right &> far\nfar = While front_free go_forward"


@pytest.mark.parametrize(
    "files",
    [
        {"solution.rob": THERE_AND_BACK},
        {"solution.rob": THERE_AND_BACK, "a.goal.map": "S(9,1) R(0,0,1)"},
        {"solution.rob": None, "a.goal.map": "S(9,1) R(0,0,1)", "a.goal.visited": "\r\n0, 1, 2; 3 4 5 6 7 8\r\n"},
    ],
)
def test_the_fields_that_were_left_out_are_named_and_drawn(made, files):
    task = made('compare = ["field", "Visited"]\n' + ONE_MAP, files | {"a.map": "S(9,1) R(0,0,1)"})
    assert judged(task, THERE_AND_BACK).passed
    verdict = judged(task, "main = Repeat 2 (Repeat 6 go_forward &> Repeat 2 turn_right)")
    assert (verdict.failure.reasons[0].code, verdict.failure.fields) == ("not-visited", (7, 8))
    assert "| >                    o  o|" in verdict_text(task, verdict)
    assert "fields 1, 2, 3, 4, 5 and 3 more" in str(judged(task, "main = do_nothing").failure.text)
    assert explain(task, verdict).failure.cause.span.line == 1


@pytest.mark.parametrize("visited", [None, "0 9", "zero", "0\n1", "", "format 1", "format 2\n0 1"])
def test_a_goal_file_needs_its_fields(task_folder, visited):
    files = {"a.map": "S(9,1) R(0,0,1)", "a.goal.map": "S(9,1) R(3,0,1)", "a.goal.visited": visited}
    with pytest.raises(HaskiError) as refusal:
        load_task(task_folder('compare = ["field", "visited"]\n' + ONE_MAP, files))
    code = "later-format" if visited == "format 2\n0 1" else "bad-goal"
    assert [note.code for note in refusal.value.diagnostics] == [code]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("main = Repeat 3 (go_forward &> turn_right) -- two more", 4),
        ("main = a &> a\na = While (Not c) go_forward\nc = front_free :| left_free\nunused = go_forward", 8),
        ("main = IfThen front_free (go_forward &> main)", 4),
        ("main = Repeat 3 (go_forw", 3),
        ("", 0),
    ],
)
def test_words(text, words):
    assert count_words(Source("a.rob", text)) == words


@pytest.mark.parametrize(
    ("rule", "kept", "broken", "code"),
    [
        ("max_words = 3", WALK, WALK + " &> do_nothing", "too-many-words"),
        ("min_definitions = 2", "main = While c go_forward\nc = front_free", WALK, "too-few-definitions"),
        ('require_definitions = ["far"]', "main = far\n" + WALK.replace("main", "far"), WALK, "required-definition"),
        ('forbid = ["Repeat"]', WALK, f"main = {BLIND}", "forbidden-word"),
        ('require = ["While"]', WALK, f"main = {BLIND}", "required-word"),
        ('require = ["While"]', WALK, f"main = {BLIND} &> While front_free go_forward", "idle-form"),
    ],
)
@pytest.mark.parametrize("is_of_group", [False, True])
def test_a_rule_costs_all_points_or_only_its_group(made, rule, kept, broken, code, is_of_group):
    groups = CORRIDORS + "weight = 9\n" + CORRIDORS + 'name = "style"\n'
    task = made(groups + rule if is_of_group else f"{rule}\n{groups}")
    assert judged(task, kept).passed
    verdict = judged(task, broken)
    assert (verdict.score, codes(verdict), verdict.failure) == (9 * is_of_group, [code], None)
    assert verdict.to_json()["words"] == count_words(Source("", broken))
    assert "hidden" not in verdict_text(task, verdict)
    _, told = demands(task)
    assert str(told).startswith("For `style`: You" if is_of_group else "You")


def test_a_group_has_its_own_way_to_run_and_compare(made):
    own = ['compare = ["field", "facing"]\nweight = 1', "strict = true\nweight = 2", "max_ticks = 9\nweight = 4"]
    task = made('points = 15\ncompare = ["field"]\n' + "".join(f"{CORRIDORS}{keys}\n" for keys in [*own, "weight = 8"]))
    lost = {" &> turn_right": 1, " &> go_forward": 2, " &> Repeat 3 do_nothing": 4, "": 0}
    assert {more: 15 - judged(task, WALK + more).score for more in lost} == lost
    told = [*map(str, demands(task))]
    assert ["faces" in told[0], "crash" in told[1], "9 ticks" in told[2]] == [True] * 3
    assert len(told) == 4 and not any(word in told[3] for word in ("faces", "crash", "ticks"))


def test_a_costly_run_is_not_shared_between_groups_with_other_rules(made):
    task = made(ONE_MAP + ONE_MAP + "strict = true", {"a.map": "S(3,1) R(0,0,1)"})
    assert judged(task, "main = Repeat 30000 go_forward").score == 5


def test_the_copy_tells_the_rules_of_hidden_groups(task_folder):
    task = load_task(task_folder(CORRIDORS + CORRIDORS + "hidden = true\nmax_words = 7"))
    assert "7 words at most" in students_files(task)["task.md"]


def test_the_solution_must_keep_a_groups_rule(task_folder):
    (note,) = verify(load_task(task_folder(CORRIDORS + CORRIDORS + "max_words = 2")))
    assert (note.severity, note.code) == ("error", "too-many-words")


def test_par_changes_no_mark(made):
    task = made("par = 4\n" + CORRIDORS)
    verdicts = [judged(task, WALK + " &> do_nothing" * more) for more in range(3)]
    assert [verdict.score for verdict in verdicts] == [10] * 3
    for verdict, said in zip(verdicts, ["beats the par of 4", "That is par", "do it in 4?"], strict=True):
        assert said in verdict_text(task, verdict)
    assert judged(task, "main = go_forward").challenge is None
    assert judged(task, "main = go_forwar").to_json()["words"] is None


@pytest.mark.parametrize(
    ("word", "text", "is_idle"),
    [
        ("recursion", f"main = Repeat 0 main &> {BLIND}", True),
        ("recursion", f"main = {BLIND} &> IfThen front_free main", True),
        ("recursion", f"main = a\na = Repeat 0 main &> {BLIND}", True),
        ("recursion", f"main = spin &> {BLIND}\nspin = turn_right &> IfThen (Not facing_right) spin", False),
        ("recursion", "main = IfThen front_free (go_forward &> main)", False),
        ("recursion", "main = IfThen front_free a\na = go_forward &> main", False),
        ("recursion", "main = Repeat 6 (IfThen front_free go_forward) &> IfThen front_free main", False),
        ("Repeat", "main = Repeat 1 (While front_free go_forward)", True),
        ("Repeat", "main = Repeat 0 go_forward &> Repeat 1 (While front_free go_forward)", True),
        ("Repeat", WALK + " &> Repeat 4 turn_right", True),
        ("Repeat", f"main = {BLIND}", False),
        ("While", f"main = While front_free ({BLIND})", True),
        ("While", "main = While front_free (Repeat 5 go_forward)", False),
        ("DoWhile", "main = DoWhile (While front_free go_forward) front_free", True),
        ("DoWhile", "main = DoWhile go_forward front_free", False),
        ("IfThen", "main = IfThen (front_free :| Not front_free) (While front_free go_forward)", True),
        ("IfThen", f"main = {BLIND}", False),  # though misses would do no harm
        ("IfThenElse", "main = IfThenElse (left_free :& Not left_free) do_nothing (Repeat 9 go_forward)", True),
        ("IfThenElse", "main = Repeat 9 (IfThenElse front_free go_forward do_nothing)", False),
        ("do_nothing", WALK + " &> do_nothing", False),  # no form
    ],
)
def test_a_required_form_must_do_some_of_the_work(task_folder, word, text, is_idle):
    verdict = judged(load_task(task_folder(f'require = ["{word}"]\n' + CORRIDORS)), text)
    errors = [note.code for note in verdict.diagnostics if note.severity == "error"]
    assert (verdict.score, errors) == ((0, ["idle-form"]) if is_idle else (10, []))


def test_failing_on_purpose_does_not_hide_an_idle_form_but_a_wrong_program_keeps_its_share(task_folder):
    task = load_task(task_folder('require = ["recursion"]\n' + CORRIDORS + "partial = true"))
    assert codes(judged(task, "main = Repeat 0 main &> Repeat 6 go_forward")) == ["idle-form"]
    assert judged(task, "main = IfThen left_free (go_forward &> main)").score == 1.25


def test_a_form_counts_as_needed_where_the_program_runs_on_without_it(task_folder):
    task = load_task(task_folder('require = ["Repeat"]\nmax_ticks = 1000000000\n' + CORRIDORS))
    assert judged(task, "main = IfThen front_free (Repeat 2 go_forward &> main &> do_nothing)").passed


def test_all_points_and_a_failed_group_without_any(made):
    task = made(CORRIDORS + CORRIDORS + 'name = "extra"\nweight = 0\nstrict = true')
    verdict = judged(task, "main = Repeat 9 go_forward")
    assert (verdict.passed, verdict.score) == (False, 10)
    assert verdict_text(task, verdict).endswith("10 of 10 points. Only `extra` is left to do, which earns no points.")


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ('map = "worlds/*.map"', "worlds"),
        ('map = "worlds/small-?.map"', "small"),
        ("map = 'worlds\\*'", "worlds"),
        ('map = "**/*.map"', "worlds"),
        ('map = "worlds/*.map"\nname = "worlds/*.map"\nexported = "all"', "worlds"),  # as earlier exports have it
        ('map = "worlds/*.map"\nname = "Ready?"', "Ready?"),
    ],
)
def test_a_pattern_is_no_name(made, keys, name):
    assert made(f"[[worlds]]\n{keys}", {"worlds/small-1.map": "S(3,1) R(0,0,1)"}).entries[0].name == name


def test_scripts_still_find_an_entry_by_its_pattern(made):
    task = made('[[worlds]]\nmap = "worlds/*.map"', {"worlds/small-1.map": "S(3,1) R(0,0,1)"})
    assert judge(task, task.solution).to_json()["entries"][0]["name"] == "worlds/*.map"


def test_a_list_as_a_setting(made):
    task = made('[[worlds]]\nfamily = "corridor"\nlength = [9, 1, "3..4", 4]\nfacing = ["Left", "right"]')
    starts = [(case.start.width, case.start.robots[0].facing) for case in task.entries[0].cases]
    assert starts == [(width, facing) for width in (1, 3, 4, 9) for facing in (1, 3)]


def test_a_large_world_is_printed_around_what_differs(task_folder):
    files = {"a.map": "S(100,100) R(5000,1,1)", "solution.rob": "main = Repeat 60 go_forward &> drop_item"}
    task = load_task(task_folder('compare = ["items"]\n' + ONE_MAP, files))
    text = verdict_text(task, judged(task, "main = Repeat 58 go_forward &> drop_item"))
    assert len(text) < 3000 and max(map(len, text.splitlines())) <= 80
    (row,) = [line for line in text.splitlines() if ">" in line]
    assert row.split() == [">", "1"]
    assert "from field 4656 to field 5462" in text


@pytest.mark.parametrize(
    ("text", "line", "advice"),
    [
        (CORRIDORS + "[limits]\nwords = 3", 4, "only heading"),
        ("[limits]\nwords = 3\n" + CORRIDORS, 1, "only heading"),
        (CORRIDORS + "[worlds.limits]\nwords = 3", 4, "only heading"),
        ('title = "a"\n[[world]]\nfamily = "corridor"', 2, "`worlds`"),
        ("limits.words = 3\n" + CORRIDORS, 1, "The keys here"),
        ('title = "a"\nworlds = [\n  {family = "corridor"},\n  {family = "corridor", count = 0},\n]', 4, "remove"),
        ('# nothing yet\ntitle = "a"', 1, "[[worlds]]"),
        ('max_words = "12"\n' + CORRIDORS, 1, "`max_words = 12`"),
        ("title = 3\n" + CORRIDORS, 1, '`title = "3"`'),
        ('compare = "items, field"\n' + CORRIDORS, 1, '`compare = ["items", "field"]`'),
        (CORRIDORS + CORRIDORS + "max_word = 3", 7, "`max_words`"),
        (CORRIDORS + "par = 3", 4, "above the first"),
        (CORRIDORS + "items = []", 4, "`items = 0`"),
        ('require_definitions = ["Turn left"]\n' + CORRIDORS, 1, "small letter"),
        ('require_definitions = ["While"]\n' + CORRIDORS, 1, "`require`"),
        ('forbid = ["While"]\n' + CORRIDORS + 'require = ["While"]', 5, "every group"),
        ('title = "a"\naccept = ["solutoin.rob"]\n' + CORRIDORS, 2, "solution.rob"),
        ('accept = [["solution.rob", "solution.rob"]]\n' + CORRIDORS, 1, "one for each"),
        ("accept = [[]]\n" + CORRIDORS, 1, "one for each"),
    ],
)
def test_each_mistake_has_its_line_and_a_fix(task_folder, text, line, advice):
    with pytest.raises(HaskiError) as refusal:
        load_task(task_folder(text))
    (only,) = refusal.value.diagnostics
    assert (only.line, advice in only.hint) == (line, True), str(only)
    for fix in only.fixes:
        assert load_task(task_folder(only.span.source.edited(fix.edits).text)).entries
