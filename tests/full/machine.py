"""A new machine: a bare Debian tree with a clone of the last commit."""

import contextlib
import shutil
import tempfile
from pathlib import Path

from harness import SOURCE
from shell import run

CHECKOUT = "home/my checkout"
INSTALL = "apt-get install --yes --no-install-recommends"


class Machine:
    def __init__(self, root):
        self.root = root

    def run(self, script, folder="", user=0, **options):
        """Runs shell commands. Their mounts and processes end with them."""
        return run(
            *("unshare", "--pid", "--fork", "--kill-child", f"--mount-proc={self.root}/proc"),
            *("sh", "-ec", 'mount --types devpts devpts "$0/dev/pts"; exec "$@"', self.root),
            *("chroot", f"--userspec={user}:{user}", self.root),
            *("env", "-i", f"--chdir=/{folder}", "PATH=/usr/local/bin:/usr/sbin:/usr/bin"),
            *("sh", "-ec", script),
            **options,
        )

    def count_answers(self, folder):
        return len(list((self.root / folder).glob("outputs/azul/*.out")))


@contextlib.contextmanager
def new_machine(release="bookworm"):
    bare = run(SOURCE / "scripts/bare-tree", release).splitlines()[-1]
    with tempfile.TemporaryDirectory(dir=SOURCE / "build") as folder:
        root = Path(folder) / "root"
        run("cp", "--archive", bare, root)
        shutil.copy("/etc/hosts", root / "etc")
        shutil.copy("/etc/resolv.conf", root / "etc")
        run("git", "clone", SOURCE.as_uri(), root / CHECKOUT)
        yield Machine(root)
