"""The default memory limit, which the program and the bridge functions take from the same place."""

import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these limits are those of Linux")

PRINT_LIMIT = "import flipdeck; print(flipdeck._native.Settings().memory_limit())"
PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]


def default_limit(setup, *wrapper):
    """The default in a process that first runs a line of shell."""
    shell = ["sh", "-c", f'{setup} && exec "$0" -c "$1"', sys.executable, PRINT_LIMIT]
    return int(subprocess.check_output([*wrapper, *shell]))


@pytest.mark.parametrize("flag", ["-v", "-d"])
def test_it_is_half_of_a_ulimit(flag):
    assert default_limit(f"ulimit -S {flag} {2**19}") == 2**28


VERSIONS = {
    1: (
        "4:memory:",
        "cgroup cgroup rw,memory",
        "memory.limit_in_bytes",
        "memory.usage_in_bytes",
        2**63 - 4096,
    ),
    2: ("0::", "cgroup2 cgroup2 rw", "memory.max", "memory.current", "max"),
}


@pytest.mark.parametrize("limited", ["job", "job/step"])
@pytest.mark.parametrize("version", VERSIONS)
def test_it_is_half_of_the_limit_of_the_control_group_or_one_above(tmp_path, version, limited):
    if not shutil.which("unshare") or subprocess.run([*PRIVATE_MOUNTS, "true"]).returncode:
        pytest.skip("a process cannot have mounts of its own here")
    hierarchy, file_system, limit_file, usage_file, unlimited = VERSIONS[version]
    # The groups are plain folders, and the process is shown two files that say that it is in them.
    for group in ".", "job", "job/step":
        folder = tmp_path / "groups" / group
        folder.mkdir()
        (folder / limit_file).write_text(f"{2**29 if group == limited else unlimited}\n")
        (folder / usage_file).write_text("0\n")
        (folder / "memory.stat").write_text("anon 0\ntotal_rss 0\n")
    (tmp_path / "cgroup").write_text(f"{hierarchy}/job/step\n")
    (tmp_path / "mountinfo").write_text(f"2 1 0:1 / {tmp_path}/groups rw - {file_system}\n")
    mounts = [f"mount --bind {tmp_path}/{name} /proc/$$/{name}" for name in ("cgroup", "mountinfo")]
    assert default_limit(" && ".join(mounts), *PRIVATE_MOUNTS) == 2**28
