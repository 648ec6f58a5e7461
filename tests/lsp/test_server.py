"""The real `haski lsp`, over its standard input and output."""

import json
import re
import subprocess
import sys
from itertools import count

import pytest

pytest.importorskip("pygls")


class Editor:
    def __init__(self, encodings=("utf-16",)):
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        self.server = subprocess.Popen([sys.executable, "-m", "haski", "lsp", "--stdio"], **pipes)
        self._ids, self.uri, self.text = count(1), None, ""
        capabilities = {"general": {"positionEncodings": encodings}}
        self.capabilities = self.call("initialize", {"capabilities": capabilities})["result"]["capabilities"]
        self.send("initialized", {})

    def send(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self, is_wanted):
        while True:
            headers = dict(line.strip().split(b": ") for line in iter(self.server.stdout.readline, b"\r\n"))
            message = json.loads(self.server.stdout.read(int(headers[b"Content-Length"])))
            assert message.get("method") != "window/showMessage", message
            if is_wanted(message):
                return message

    def call(self, method, params):
        self.send(method, params, id=(number := next(self._ids)))
        return self.receive(lambda message: message.get("id") == number)

    def ask(self, method, line=None, character=0, **more):
        """The result, or the message with which it is refused."""
        position = {} if line is None else {"position": {"line": line, "character": character}}
        reply = self.call(f"textDocument/{method}", {"textDocument": {"uri": self.uri}, **position, **more})
        return reply["error"]["message"] if "error" in reply else reply["result"]

    def diagnostics(self):
        return self.receive(lambda message: message.get("params", {}).get("uri") == self.uri)["params"]["diagnostics"]

    def open(self, text, name="a.rob"):
        self.uri, self.text = f"file:///work/{next(self._ids)}/{name}", text
        self.send(
            "textDocument/didOpen", {"textDocument": {"uri": self.uri, "languageId": "", "version": 1, "text": text}}
        )
        return self.diagnostics()

    def apply(self, edits):
        """As an editor that counts in UTF-16 does."""
        data = self.text.encode("utf-16-le")
        starts = [0, *(len(self.text[: end.end()].encode("utf-16-le")) for end in re.finditer("\r\n|\n", self.text))]
        places = [
            [starts[at["line"]] + 2 * at["character"] for at in (edit["range"]["start"], edit["range"]["end"])]
            for edit in edits
        ]
        for (start, end), edit in sorted(zip(places, edits, strict=True), key=lambda pair: pair[0])[::-1]:
            data = data[:start] + edit["newText"].encode("utf-16-le") + data[end:]
        self.text = data.decode("utf-16-le")
        document = {"uri": self.uri, "version": next(self._ids)}
        self.send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": self.text}]})
        return self.diagnostics()

    def leave(self):
        self.call("shutdown", None)
        self.send("exit", None)
        assert (self.server.communicate(timeout=60)[1], self.server.returncode) == (b"", 0)


@pytest.fixture(scope="module")
def editor():
    yield (editor := Editor())
    editor.leave()


def span(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


@pytest.mark.parametrize(
    ("typed", "where"),
    [("-- \u2028\x0c\r\nmain = {- 🤖 -} go_foward\r\n", span(1, 16, 25)), ("\ufeffmain = go_foward", span(0, 8, 17))],
)
def test_a_mistake_is_marked_where_the_editor_counts_it(editor, typed, where):
    assert [(note["range"], note["severity"]) for note in editor.open(typed)] == [(where, 1)]


@pytest.mark.parametrize(
    ("name", "typed", "sure", "mended"),
    [
        ("A.MAP", "-- 🤖\r\n/* 🤖 */ R(0,0,1)", True, "-- 🤖\r\n-- 🤖\r\n R(0,0,1)"),
        (
            "a.rob",
            "main = go_forward\r\nspare = turn_right\r\n",
            False,
            "main = go_forward &> spare\r\nspare = turn_right",
        ),
    ],
)
def test_a_fix_is_a_code_action(editor, name, typed, sure, mended):
    assert len(editor.open(typed, name)) == 1
    fix, *_ = editor.ask("codeAction", range=span(1, 0, 0), context={"diagnostics": []})
    assert editor.apply(fix["edit"]["changes"][editor.uri]) == []
    assert (fix["isPreferred"], editor.text.strip()) == (sure, mended)


def test_messages_go_when_a_text_is_closed(editor):
    assert [note["code"] for note in editor.open("(1,2)", "a.map")] == ["no-robot"]
    editor.send("textDocument/didClose", {"textDocument": {"uri": editor.uri}})
    assert editor.diagnostics() == [] and editor.ask("hover", 0) is None


def test_completion_offers_only_what_may_stand_there(editor):
    editor.open("main = {- 🤖 -} While fr\nfrolic = go_forward")
    offers = editor.ask("completion", 0, 24)["items"]
    assert [offer["label"] for offer in offers] == ["front_free", "right_free", "left_free"]
    assert offers[0]["textEdit"] == {"range": span(0, 22, 24), "newText": "front_free"}
    editor.open("R(0,0,1) -- here\n", "a.map")
    offers = [[item["label"] for item in editor.ask("completion", *at)["items"]] for at in [(1, 0), (0, 3), (0, 14)]]
    assert offers == [["S(", "R(", "I(", "("], [], []]


def test_hover_and_definition(editor):
    editor.open("main = hop &> turn_right\n\nhop = go_forward")
    assert "    hop = go_forward" in editor.ask("hover", 0, 10)["contents"]["value"]
    assert editor.ask("hover", 0, 999)["range"] == span(0, 14, 24)
    assert editor.ask("definition", 0, 7) == {"uri": editor.uri, "range": span(2, 0, 3)}
    assert editor.ask("definition", 0, 15) is editor.ask("hover", 1) is editor.ask("definition", 99) is None
    editor.open("S(4,4) R(0,0,1) (5,9)", "a.map")
    assert "Field 9 (row 2, column 1)" in editor.ask("hover", 0, 17)["contents"]["value"]


def test_rename_changes_the_name_and_nothing_else(editor):
    editor.open("main = {- 🤖 hop -} hop &> hopp\r\nhop = turn_right &> hop\r\nhopp = hop")
    assert editor.ask("prepareRename", 1, 1) == span(1, 0, 3)
    editor.apply(editor.ask("rename", 0, 21, newName="𝑥")["changes"][editor.uri])
    assert editor.text == "main = {- 🤖 hop -} 𝑥 &> hopp\r\n𝑥 = turn_right &> 𝑥\r\nhopp = 𝑥"


@pytest.mark.parametrize("name", ["", "Hop", "two words", "1a", "a--b", "___", "While", "take_item", "main", "b", "c"])
def test_rename_refuses_a_bad_or_taken_name(editor, name):
    editor.open("main = a &> b &> c\na = go_forward\nb = a")
    assert f"`{name}`" in editor.ask("rename", 1, newName=name)


def test_only_own_names_are_renamed(editor):
    editor.open("main = go_forward &> unknown")
    assert all(isinstance(editor.ask("rename", 0, at, newName="x"), str) for at in (0, 8, 25))


def test_formatting_keeps_line_ends_and_leaves_a_broken_text_alone(editor):
    options = {"options": {"tabSize": 8, "insertSpaces": False}}
    editor.open("main=hop\r\nhop=go_forward -- 🤖")
    editor.apply(editor.ask("formatting", **options))
    assert editor.text == "main = hop\r\n\r\nhop = go_forward  -- 🤖\r\n"
    assert editor.ask("formatting", **options) == []
    editor.open("main=(hop")
    assert editor.ask("formatting", **options) == []


@pytest.mark.parametrize(
    ("name", "text", "tokens"),
    [
        (
            "a.rob",
            "{- a\r\n🤖 -} main = go_forward",
            [(0, 0, 4, "comment"), (1, 0, 5, "comment"), (0, 6, 4, "method"), (0, 7, 10, "function")],
        ),
        (
            "a.map",
            "I(12,1) -- a",
            [(0, 0, 1, "keyword"), (0, 2, 2, "number"), (0, 3, 1, "number"), (0, 3, 4, "comment")],
        ),
    ],
)
def test_semantic_tokens(editor, name, text, tokens):
    editor.open(text, name)
    data, names = (
        editor.ask("semanticTokens/full")["data"],
        editor.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"],
    )
    assert [(*data[at : at + 3], names[data[at + 3]]) for at in range(0, len(data), 5)] == tokens


def test_a_text_past_the_limit_gets_only_that_message(editor):
    assert [note["code"] for note in editor.open("main = a" + " &> a" * 60_000)] == ["too-large"]
    assert editor.ask("semanticTokens/full") is None


def test_an_editor_may_count_in_bytes():
    editor = Editor(["utf-8", "utf-16"])
    assert editor.open("main = {- 🤖 -} hop")[0]["range"] == span(0, 18, 21)
    editor.leave()


def test_without_the_extra_it_says_how_to_get_it():
    script = "import sys; sys.modules['pygls'] = None; from haski.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "lsp"], capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, "") and "pip install" in done.stderr
