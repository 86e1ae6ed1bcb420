"""Writes the file of each kind in stored/kinds.txt that has none yet. Usage: record.py PROGRAM."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PARTS = 3


def run(command: str, folder: Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, shell=True, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)


def half_finished(census: str, summary: bytes, folder: Path) -> bytes:
    """Stops the census after ever more time, until its checkpoint holds 5 to 95 % of the deals."""
    path, deals = folder / "checkpoint", int(json.loads(summary)["deals"])
    for attempt in range(1000):
        path.unlink(missing_ok=True)
        seconds = 0.0002 * 1.3 ** (attempt % 30)
        run(f"{census} --threads 1 --checkpoint checkpoint --time-limit {seconds:f}", folder)
        if 0.05 < int(json.loads(path.read_bytes())["census"]["deals"]) / deals < 0.95:
            return path.read_bytes()
    sys.exit(f"`{census}` cannot be stopped halfway; choose another size")


def record_stored(path: Path, options: str, folder: Path) -> None:
    whole = f"flipdeck census {options} --format json"
    censuses = [whole, *(f"{whole} --shard {part}/{PARTS}" for part in range(PARTS))]
    summaries = [run(census, folder).stdout for census in censuses]
    checkpoints = [half_finished(censuses[index], summaries[index], folder) for index in (0, 2)]
    path.write_bytes(b"".join(summaries + checkpoints))


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(HERE / "inputs", folder, dirs_exist_ok=True)
        (folder / "flipdeck").symlink_to(Path(program).resolve(strict=True))
        os.environ["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"
        for line in (HERE / "stored/kinds.txt").read_text("utf-8").splitlines():
            kind, options = line.split(" ", 1)
            if not (path := HERE / f"stored/{kind}.jsonl").exists():
                record_stored(path, options, folder)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
