"""The webhook's TLS: a CA and a serving certificate, where they are kept, and how they are renewed."""
