"""What runs in the browser's worker. `session.Session` is the way in, and `app.App` the model that the page draws."""
