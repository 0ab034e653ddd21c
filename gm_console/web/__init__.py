"""The web console: server-rendered pages and a JSON API, as thin callers of the desk."""
