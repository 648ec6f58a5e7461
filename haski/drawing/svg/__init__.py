"""Boards for pages: the browser's screens and the report's replays. Scripts only move the pieces.

A field is 100 units wide. Each colour is the page's CSS variable of that name, or else the light theme's, so that a
picture is whole without a script or a style sheet.
"""
