"""A live classroom: one process serves the browser's Haski to a class, keeps their work, and judges it.

database, records        the class's one SQLite file, and what is in it
opening, room            all that a running class has: that, its `tasks`, its `judging`, and the `changes` for its pages
routing, guards          how a route says who may call it; what no request gets past. `limits` has the numbers
student_routes, teacher  the two sides. `merging` keeps the edits of several devices
app, serving, network    all routes and the `site` as one application; that on a port; and who can reach it
marking                  the class as `haski grade` reads it, which needs none of the extra `web`

One thread runs all routes and owns the database, so nothing else happens between two `await`s. What takes more than a
few milliseconds belongs in a worker or in `asyncio.to_thread`.
"""

PORT = 8643  # always the same, since a browser keeps the work of each port apart
