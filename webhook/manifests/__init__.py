"""Manifest files: read as kubectl reads them, and rewritten with the least change."""
