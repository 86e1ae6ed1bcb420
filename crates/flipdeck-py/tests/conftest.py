import json
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

# A shell starts a job in the background with Ctrl-C ignored, and the tests of it need it heard.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def program():
    """Runs the flipdeck program, and returns the objects of its JSON output."""
    # This is the program that `cargo test` has built; `cargo build` would compile it all over again.
    build = ["cargo", "test", "--no-run", "--quiet", "--message-format", "json"]
    output = subprocess.check_output(build, cwd=ROOT)
    built = [message for message in map(json.loads, output.splitlines()) if message.get("executable")]
    (path,) = [
        message["executable"]
        for message in built
        if message["target"]["name"] == "flipdeck" and not message["profile"]["test"]
    ]

    def run(*arguments):
        output = subprocess.check_output([path, "--format", "json", *map(str, arguments)])
        return [json.loads(line) for line in output.splitlines()]

    return run
