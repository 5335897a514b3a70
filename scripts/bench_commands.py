"""Wall time and peak memory of whole commands, each in a new process. Run it on an idle machine.

python scripts/bench_commands.py HETIONET_FOLDER
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

RUNS = 3


def run(arguments: list[str], home: str) -> tuple[float, float]:
    started = time.monotonic()
    process = subprocess.Popen(
        [sys.executable, "-m", "kgarev", *arguments],
        env=os.environ | {"KGAREV_HOME": home, "KGAREV_GRAPH": "hpo"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"kgarev {' '.join(arguments)} failed")
    return time.monotonic() - started, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)


def main() -> None:
    commands = {
        "load Hetionet with its index": ["graph", "load", sys.argv[1], "--name", "hetionet"],
        "--help": ["--help"],
        "link": ["link", "Marfan syndrome"],
        "answer": ["answer", "Which genes are associated with Marfan syndrome?"],
    }
    with tempfile.TemporaryDirectory() as home:
        print("build hpo: {:.1f} s, {:.2f} GB".format(*run(["graph", "info"], home)))
        for name, arguments in commands.items():
            seconds, memory = zip(*(run(arguments, home) for _ in range(RUNS)), strict=True)
            print(f"{name}: median {median(seconds):.2f} s, {max(memory):.2f} GB", flush=True)


if __name__ == "__main__":
    main()
