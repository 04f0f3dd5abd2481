"""The parts of a view that a worker leaves on disk for the one that replaces it."""

import logging
import pickle
from pathlib import Path
from typing import Any

log = logging.getLogger(__name__)


class Saved:
    def __init__(self, folder: Path | None) -> None:
        """`folder` must be private, since what is in it is unpickled. With none, nothing is kept."""
        self._folder = folder

    def write(self, name: str, value: object) -> None:
        if self._folder is None:
            return
        try:
            draft = self._folder / f"{name}.draft"
            with draft.open("wb") as file:
                pickle.dump(value, file)
            draft.replace(self._folder / f"{name}.view")
        except OSError as error:
            log.warning("cannot save the view of %s: %s", name, error)

    def read(self, name: str) -> Any:
        try:
            return pickle.loads((self._folder / f"{name}.view").read_bytes()) if self._folder else None
        except FileNotFoundError:
            return None
