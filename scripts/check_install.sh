#!/usr/bin/env bash
# Installs the last commit outside the checkout, from a wheel and then from a git URL, and asks each a question.
# It needs a few minutes and room for a second copy of the dependencies, and removes all that it made.
set -euo pipefail

root=$(dirname -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")")
scratch=$(mktemp -d)
trap 'rm -rf -- "$scratch"' EXIT
cd -- "$scratch"
unset PYTHONPATH "${!KGAREV_@}"

pip() {
    venv/bin/python -m pip --quiet --disable-pip-version-check "$@"
}

# Each install gets a home of its own, so that it builds the default graph itself.
ask() {
    export KGAREV_HOME=$scratch/home-$1
    venv/bin/kgarev answer "Which genes are associated with Marfan syndrome?" --json >answer.json
    venv/bin/kgarev check "Marfan syndrome" "has phenotype" "Polydactyly" --json >claim.json
    venv/bin/python - "$1" <<'PYTHON'
import json
import sys
from pathlib import Path

import kgarev

answer, claim = (json.loads(Path(name).read_text()) for name in ("answer.json", "claim.json"))
assert Path(kgarev.__file__).resolve().is_relative_to(Path.cwd().resolve()), kgarev.__file__
assert answer["status"] == "answered" and "FBN1" in answer["value"], answer
assert any(one["verdict"] == "confirmed" for one in answer["claims"]), answer
assert claim["probability"] is not None, f"The shipped reviewer took no part: {claim}"
print(f"From the {sys.argv[1]}: {answer['text']}")
PYTHON
}

"${PYTHON:-python3}" -m venv venv
git clone --quiet -- "$root" source
pip wheel --no-deps --wheel-dir dist ./source
mv source/constraints.txt .
rm -rf source
du -h dist/*.whl

pip install --constraint constraints.txt dist/*.whl
ask wheel

pip uninstall --yes kgarev
url=$(venv/bin/python -c 'import pathlib, sys; print(pathlib.Path(sys.argv[1]).as_uri())' "$root")
pip install --constraint constraints.txt "git+$url"
ask repository
