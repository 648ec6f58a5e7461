"""The server: it keeps the open texts, and hands each request to its answer."""

import asyncio
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from haski.files import MAP, PROGRAM, is_map
from haski.lsp import answers
from haski.lsp.documents import OpenText
from haski.messages import HaskiError, sentences

PAUSE = 0.03  # seconds; of a burst of changes, only the last is checked

_QUICK_FIXES = types.CodeActionOptions([types.CodeActionKind.QuickFix])
_REQUESTS: dict[str, tuple[Callable[[OpenText, Any], object], object]] = {  # each with its answer and its options
    types.TEXT_DOCUMENT_CODE_ACTION: (answers.code_actions, _QUICK_FIXES),
    types.TEXT_DOCUMENT_COMPLETION: (answers.completions, None),
    types.TEXT_DOCUMENT_HOVER: (answers.hover, None),
    types.TEXT_DOCUMENT_DEFINITION: (answers.definition, None),
    types.TEXT_DOCUMENT_PREPARE_RENAME: (answers.prepare_rename, None),
    types.TEXT_DOCUMENT_RENAME: (answers.rename, None),
    types.TEXT_DOCUMENT_FORMATTING: (answers.formatting, None),
    types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL: (answers.semantic_tokens, answers.LEGEND),
}


def serve() -> None:
    """On standard input and output, until the editor leaves."""
    # Whole texts: pygls would apply a change to lines that also end at a form feed or U+2028, as no editor's do.
    server = LanguageServer("haski", version("haski"), types.TextDocumentSyncKind.Full)
    texts: dict[str, OpenText] = {}

    def publish(uri: str, found: list[types.Diagnostic]) -> None:
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found))

    def check(text: OpenText) -> None:
        if texts.get(text.uri) is text:
            publish(text.uri, [answers.diagnostic(text, note) for note in text.diagnostics])

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def take(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        document = server.workspace.get_text_document(uri)
        kind = MAP if is_map(uri) or document.language_id == "haski-map" else PROGRAM
        texts[uri] = OpenText(uri, kind, document.source, document.position_codec.client_num_units)
        asyncio.get_running_loop().call_later(PAUSE, check, texts[uri])

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def forget(params: types.DidCloseTextDocumentParams) -> None:
        texts.pop(params.text_document.uri, None)
        publish(params.text_document.uri, [])

    def handler_for(answer: Callable[[OpenText, Any], object]) -> Callable[[Any], object]:
        def handle(params: Any) -> object:
            text = texts.get(params.text_document.uri)
            try:
                return answer(text, params) if text and not text.is_too_large else None
            except HaskiError as refusal:
                note = refusal.diagnostics[0]
                raise JsonRpcException(
                    str(sentences(note.problem, note.advice)), types.LSPErrorCodes.RequestFailed
                ) from None

        return handle

    for method, (answer, options) in _REQUESTS.items():
        server.feature(method, options)(handler_for(answer))
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # pygls closes what it is given
        server.start_io(stdout=output)
