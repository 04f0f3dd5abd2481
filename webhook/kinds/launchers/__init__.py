"""Reads what a container's command line tells a launcher. Nothing is run, and nothing is guessed."""
