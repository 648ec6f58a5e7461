"""What Haski knows about a text, in the protocol's terms."""

from lsprotocol import types

from haski.files import MAP
from haski.language.colours import Role
from haski.language.formatting import formatted
from haski.language.names import definition_at, meaning_at, meaning_of, renamable_at, renaming
from haski.language.tree import read
from haski.language.vocabulary import FORMS
from haski.lsp.documents import OpenText
from haski.messages import Diagnostic, Edit, HaskiError, Text, error, lines
from haski.workspace.editing.completion import completion
from haski.workspace.editing.tokens import colours
from haski.world.entries import LETTERS
from haski.world.meanings import entry_meaning_at
from haski.world.tokens import map_tokens
from haski.world.words import ENTRY_MEANINGS

# The protocol's own types, which every theme has colours for.
_TOKEN_TYPES: dict[Role, str] = {
    "command": "function",
    "sensor": "property",
    "form": "keyword",
    "operator": "operator",
    "number": "number",
    "comment": "comment",
    "defined": "method",
    "name": "variable",
}
LEGEND = types.SemanticTokensLegend(list(_TOKEN_TYPES.values()), [])
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}
_MOST_HOVERED_LINES = 12


def diagnostic(text: OpenText, note: Diagnostic) -> types.Diagnostic:
    message = str(lines(note.problem, note.advice))
    return types.Diagnostic(text.range(note.span), message, _SEVERITIES[note.severity], note.code, source="haski")


def code_actions(text: OpenText, params: types.CodeActionParams) -> list[types.CodeAction]:
    """The fixes of all messages on these lines, since the place of a missing sign is hard to hit."""
    first, last = params.range.start.line + 1, params.range.end.line + 1
    return [
        types.CodeAction(
            str(fix.title),
            types.CodeActionKind.QuickFix,
            [diagnostic(text, note)],
            is_preferred=fix.sure,
            edit=text.workspace_edit(fix.edits),
        )
        for note in text.diagnostics
        if note.span and note.span.line <= last and note.span.after.line >= first
        for fix in note.fixes
    ]


def completions(text: OpenText, params: types.CompletionParams) -> types.CompletionList:
    place = text.place(params.position)
    return types.CompletionList(True, _entries(text, place) if text.kind is MAP else _words(text, place))


def hover(text: OpenText, params: types.HoverParams) -> types.Hover | None:
    place = text.place(params.position)
    if text.kind is MAP:
        entry = entry_meaning_at(text.source, place)
        return types.Hover(_markdown(entry[1]), text.range(entry[0])) if entry else None
    meaning = meaning_at(text.source, place)
    return types.Hover(_markdown(meaning.text, meaning.code), text.range(meaning.span)) if meaning else None


def definition(text: OpenText, params: types.DefinitionParams) -> types.Location | None:
    span = None if text.kind is MAP else definition_at(text.source, text.place(params.position))
    return types.Location(text.uri, text.range(span)) if span else None


def prepare_rename(text: OpenText, params: types.PrepareRenameParams) -> types.Range:
    _refuse_map(text)
    return text.range(renamable_at(text.source, text.place(params.position)))


def rename(text: OpenText, params: types.RenameParams) -> types.WorkspaceEdit:
    _refuse_map(text)
    return text.workspace_edit(renaming(text.source, text.place(params.position), params.new_name))


def formatting(text: OpenText, params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    """A text that does not parse gets no edit and no complaint, since many editors ask at every save."""
    source = text.source
    try:
        tidy = source.text if text.kind is MAP else formatted(source)
    except HaskiError:
        return []
    return text.text_edits([Edit(source.span(0, len(source.text)), tidy)] if tidy != source.text else [])


def semantic_tokens(text: OpenText, params: types.SemanticTokensParams) -> types.SemanticTokens:
    """Each counts from the one before. None may run over a line's end, so a long comment comes line by line."""
    numbers: dict[str, int] = {role: number for number, role in enumerate(_TOKEN_TYPES)}
    source, before, data = text.source, types.Position(0, 0), []
    for role, start, end in colours(source, text.kind, 0, len(source.text)):
        for piece in source.text[start:end].split("\n") if role in numbers else ():
            here, after = text.position(start), text.position(start + len(piece))
            start += len(piece) + 1
            if piece:
                column = here.character - (before.character if here.line == before.line else 0)
                data += [here.line - before.line, column, after.character - here.character, numbers[role], 0]
                before = here
    return types.SemanticTokens(data)


def _words(text: OpenText, place: int) -> list[types.CompletionItem]:
    typed, words = completion(text.source, place)
    token = read(text.source).token_at(place - 1) if typed else None
    span, kinds = text.source.span(token.start if token else place, place), types.CompletionItemKind
    return [
        types.CompletionItem(
            word,
            kind=kinds.Keyword if word in FORMS else kinds.Function,
            documentation=_markdown(meaning.text, meaning.code) if (meaning := meaning_of(span, word)) else None,
            sort_text=f"{number:05}",
            filter_text=span.text or word,  # they are chosen already, and need not begin with what is typed
            text_edit=types.TextEdit(text.range(span), word),
        )
        for number, word in enumerate(words)
    ]


def _entries(text: OpenText, place: int) -> list[types.CompletionItem]:
    """The beginning of each kind of entry, outside comments and brackets."""
    before = [token for token in map_tokens(text.source.text, max(0, place - 50), place) if token.kind != "number"]
    brackets = [token.text for token in before if token.text in ("(", ")")]
    if (before and before[-1].kind == "comment" and before[-1].end == place) or brackets[-1:] == ["("]:
        return []
    return [
        types.CompletionItem(f"{letter}(", documentation=_markdown(ENTRY_MEANINGS[kind]))
        for kind, letter in LETTERS.items()
    ]


def _markdown(words: Text, code: str = "") -> types.MarkupContent:
    """The code is indented and not fenced, so that nothing in it can end the block."""
    rows = code.split("\n") if code else []
    shown = [*rows[:_MOST_HOVERED_LINES], *["…"] * (len(rows) > _MOST_HOVERED_LINES)]
    paragraphs = [*str(words).split("\n"), "\n".join(f"    {row}" for row in shown)]
    return types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(filter(None, paragraphs)))


def _refuse_map(text: OpenText) -> None:
    if text.kind is MAP:
        raise HaskiError(error("cannot-rename", None, Text("A map has no names.")))
