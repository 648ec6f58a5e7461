"""A live classroom: one process serves the browser's Haski to a class, keeps their work, and judges it for the teacher.

database, records   the class's one SQLite file, and what is in it
room                all that a running class has: those, its `tasks`, its `judging`, and the `changes` for its pages
routing, guards     how a route says who may call it; what no request gets past. `limits` has the numbers
app, serving        all routes as one application, with the `site`; and that on a port
marking             which programs count, for `haski grade` and for the teacher's page

One thread runs all routes and owns the database, so nothing else happens between two `await`s. What takes more than a
few milliseconds belongs in a worker or in `asyncio.to_thread`.
"""
