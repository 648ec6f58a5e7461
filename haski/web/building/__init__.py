"""From the sources to a site. Each part is made once, and kept in the user's cache.

cache      those parts, safe with several builds at once
tools      Node, and the packages that it fetches: the only step that needs a network
parts      the page's scripts, the Python runtime, and the tasks with their first views
tasks      the students' copies, and their statements as HTML
packs      many files as one, for the worker
page_texts the texts in the TypeScript, worded
wording    what there is for each language: those texts, the first views, the catalogue and the statements
site       the parts as a folder of files, or as one file; `saving` writes them
typescript the types of the views, for `tsc`
"""

from pathlib import Path

PAGE = Path(__file__).parent.parent / "page"
