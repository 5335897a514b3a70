"""Runs the command line in this process."""

import json

from kgarev.cli.main import main


class Runner:
    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments):
        status = main(list(map(str, arguments)))
        return status, *self._capsys.readouterr()

    def json(self, *arguments):
        status, out, err = self(*arguments, "--json")
        assert status == 0, err
        return json.loads(out)

    def error(self, *arguments, status=2):
        """The one line of a command that must fail."""
        ended, out, err = self(*arguments)
        assert (ended, out) == (status, ""), out + err
        return err.splitlines()[-1]

    def verdict(self, *arguments):
        claim = self.json("check", *arguments)
        return claim["reason"] or claim["verdict"]
