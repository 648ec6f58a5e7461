"""What the teacher's page asks of the server."""

from haski.classroom.routing import Routes

routes = Routes()
