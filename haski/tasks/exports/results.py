"""A verdict in the formats of other systems. Its texts are the terminal's, which the caller brings."""

import json
from collections.abc import Callable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from haski.messages import printable
from haski.tasks.verdict import EntryVerdict, Verdict, in_hundredths

Describe = Callable[[EntryVerdict], str]


def junit_xml(verdict: Verdict, overview: str, describe: Describe) -> bytes:
    """A test case for each entry, by the schema of Jenkins's xUnit plugin."""
    name, failures = printable(verdict.task), sum(not entry.passed for entry in verdict.entries)
    counts = {"tests": str(len(verdict.entries)), "failures": str(failures), "errors": "0"}
    root = Element("testsuites", counts, name="haski")
    suite = SubElement(root, "testsuite", counts, name=name, skipped="0")
    properties = SubElement(suite, "properties")
    SubElement(properties, "property", name="score", value=str(verdict.score))
    SubElement(properties, "property", name="points", value=str(verdict.points))
    errors = [note.message for note in verdict.diagnostics if note.severity == "error"]
    for entry in verdict.entries:
        case = SubElement(suite, "testcase", classname=name, name=printable(entry.script_name))
        if not entry.passed:
            reasons = [*errors, *(note.message for note in entry.broken), entry.summary]
            message = str(entry.failure.text if entry.failure else reasons[0])
            SubElement(case, "failure", message=printable(message)).text = overview if errors else describe(entry)
    SubElement(suite, "system-out").text = overview
    indent(root)
    xml: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return xml + b"\n"


def gradescope_json(verdict: Verdict, overview: str, describe: Describe) -> str:
    """Hidden entries are visible too, as passed or failed: Gradescope withholds the score if any test is hidden."""
    tests = [
        {
            "name": str(entry.label),
            "score": in_hundredths(verdict.worth(entry) * entry.share),
            "max_score": in_hundredths(verdict.worth(entry)),
            "status": "passed" if entry.passed else "failed",
            "output": describe(entry),
            "visibility": "visible",
        }
        for entry in verdict.entries
    ]
    formats = dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text")
    return json.dumps({"score": verdict.score, "output": overview, **formats, "tests": tests}, indent=2) + "\n"
