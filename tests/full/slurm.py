"""A private Slurm of a login host and two nodes, which share this machine's files.

    login ── bridge ─┬─ north
                     └─ south

Each host has its own network, name and processes. The bridge lies inside the login host's network,
and there is no route to anywhere else.
"""

import contextlib
import os
import subprocess

from harness import environment, wait_until
from shell import run

NODES = ("north", "south")
# From a range that is kept for examples.
ADDRESSES = {"login": "192.0.2.1", "north": "192.0.2.2", "south": "192.0.2.3"}
# What each node claims to have: more than the login host has, as on most clusters.
CORES = os.cpu_count() + 1


def configuration(folder, requeue):
    return f"""
ClusterName=test
SlurmctldHost=login({ADDRESSES["login"]})
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket,cred_expire=10
SlurmUser=root
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
SlurmdTimeout=12
JobRequeue={int(requeue)}
NodeName=DEFAULT CPUs={CORES} RealMemory={CORES * 1000}
NodeName={",".join(NODES)} NodeAddr={",".join(ADDRESSES[node] for node in NODES)}
PartitionName=main Nodes=ALL Default=YES State=UP
"""


def network_of(host):
    return f"gridmill-{os.getpid()}-{host}"


def lay_network(cleanup):
    def ip(host, command):
        run("ip", "-netns", network_of(host), *command.split())

    for host in ADDRESSES:
        run("ip", "netns", "add", network_of(host))
        cleanup.callback(run, "ip", "netns", "delete", network_of(host))
    ip("login", "link add eth0 type bridge")
    for node in NODES:
        ip("login", f"link add {node} type veth peer name eth0 netns {network_of(node)}")
        ip("login", f"link set {node} master eth0 up")
    for host, address in ADDRESSES.items():
        ip(host, f"address add {address}/24 dev eth0")
        ip(host, "link set eth0 up")
        ip(host, "link set lo up")


class Cluster:
    def __init__(self, folder, cleanup):
        self.env = environment(SLURM_CONF=str(folder / "slurm.conf"))
        self.cleanup = cleanup
        self.daemons = {}

    def on(self, host, *words):
        """The command, as given in that host's network."""
        return ("nsenter", f"--net=/run/netns/{network_of(host)}", *words)

    def start(self, name, host, *words):
        # When unshare dies, the shell does, and with that first process all the others.
        command = self.on(
            *(host, "unshare", "--uts", "--pid", "--mount-proc", "--kill-child"),
            *("sh", "-ec", 'hostname "$0"; "$@" & wait', host, *words),
        )
        self.daemons[name] = self.cleanup.enter_context(subprocess.Popen(command, env=self.env))
        self.cleanup.callback(self.kill, name)

    def kill(self, name):
        """Ends a daemon and all that it started, without warning."""
        self.daemons[name].kill()

    def run(self, *words, **options):
        return run(*self.on("login", *words), env=self.env, **options)

    def jobs(self, form, states="all"):
        listing = self.run("squeue", "--noheader", f"--states={states}", f"--format={form}")
        return sorted(listing.splitlines())

    def is_idle(self):
        query = self.on("login", "sinfo", "--noheader", "--format=%T")
        return subprocess.run(query, env=self.env, capture_output=True).stdout == b"idle\n"


@contextlib.contextmanager
def cluster(folder, requeue=True):
    """With `requeue`, Slurm itself starts the jobs of a lost node again, as it does by default."""
    (folder / "slurm.conf").write_text(configuration(folder, requeue))
    (folder / "munge.key").touch(0o600)
    (folder / "munge.key").write_bytes(os.urandom(128))
    munge_files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
    munge_socket = folder / "munge.socket"

    with contextlib.ExitStack() as cleanup:
        lay_network(cleanup)
        slurm = Cluster(folder, cleanup)
        # --force: munged objects to a socket in a folder that other users cannot enter.
        munged = ("munged", "--foreground", "--force", "--origin=lo", f"--socket={munge_socket}")
        slurm.start("munge", "login", *munged, *munge_files)
        wait_until(munge_socket.exists)
        slurm.start("controller", "login", "slurmctld", "-D")
        for node in NODES:
            slurm.start(node, node, "slurmd", "-D")
        wait_until(slurm.is_idle)
        yield slurm
