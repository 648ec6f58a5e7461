"""Haski in the browser. The same Python runs there, in a worker, under Pyodide.

inside/      the Python that runs in the worker: the workspace, with what a browser needs around it
page/        the TypeScript project: `src/screens` draws, `src/runtime` talks to the worker and keeps the work
building/    makes a site of both, in the user's cache
serving.py   hands that site to this computer's browser
"""
