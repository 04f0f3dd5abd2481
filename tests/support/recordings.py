"""`muster why` on a recorded cluster, as it is or with a change."""

import json

from click.testing import CliRunner

from tests.support.paths import ROOT
from tests.support.replay import Recording, replaying
from webhook.cli import main

FOLDER = ROOT / "tests" / "recordings"
INDEX = {
    entry["name"]: entry | {"path": index.with_name(f"{entry['name']}.yaml")}
    for index in sorted(FOLDER.glob("*/index.json"))
    for entry in json.loads(index.read_text())
}


class Recorded(Recording):
    def __init__(self, name):
        self.entry = INDEX[name]
        super().__init__(self.entry["path"])

    def all(self, kind, start=""):
        return [o for o in self.objects if o["kind"] == kind and o["metadata"]["name"].startswith(start)]

    def one(self, kind, start=""):
        [found] = self.all(kind, start)
        return found

    def remove(self, *objects):
        self.objects = [each for each in self.objects if each not in objects]

    def run(self, *args):
        with replaying(self) as env:
            done = CliRunner().invoke(main, args, env=env, catch_exceptions=False)
        return done.exit_code, done.stdout

    def text(self, target=None):
        return self.run("why", target or self.entry["target"], "-n", self.entry["namespace"])[1]

    def why(self, target=None, namespace=None):
        """The verdict, the rule of each cause, and all of their words."""
        where = ("-n", namespace or self.entry["namespace"])
        status, output = self.run("why", target or self.entry["target"], *where, "-o", "json")
        said = json.loads(output)
        assert status == (said["verdict"] == "blocked"), output
        causes = said["causes"]
        return (
            said["verdict"],
            [each["rule"] for each in causes],
            "\n".join(each["message"] for each in causes),
        )
