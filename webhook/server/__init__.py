"""The HTTPS server: a Flask app on gunicorn."""
