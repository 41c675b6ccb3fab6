"""A private one-node Slurm that listens on loopback and keeps its state in one folder."""

import contextlib
import os
import socket
import subprocess

from harness import environment, wait_until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def configuration(folder):
    host = socket.gethostname().split(".")[0]
    return f"""
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmctldPort={free_port()}
SlurmdPort={free_port()}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
SlurmUser=root
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=4000
PartitionName=main Nodes=ALL Default=YES State=UP
"""


@contextlib.contextmanager
def daemon(*words, **options):
    with subprocess.Popen(words, **options) as process:
        try:
            yield
        finally:
            process.terminate()


@contextlib.contextmanager
def cluster(folder):
    """Gives the environment in which Slurm's commands reach the cluster."""
    (folder / "slurm.conf").write_text(configuration(folder))
    (folder / "munge.key").touch(0o600)
    (folder / "munge.key").write_bytes(os.urandom(128))
    munge_files = [f"--{kind}-file={folder}/munge.{kind}" for kind in ("key", "pid", "seed")]
    munge_socket = folder / "munge.socket"
    env = environment(SLURM_CONF=str(folder / "slurm.conf"))

    def node_is_idle():
        query = ("sinfo", "--noheader", "--format=%T")
        return subprocess.run(query, env=env, capture_output=True).stdout == b"idle\n"

    # --force: munged objects to a socket in a folder that other users cannot enter.
    with daemon("munged", "--foreground", "--force", f"--socket={munge_socket}", *munge_files):
        wait_until(munge_socket.exists)
        with daemon("slurmctld", "-D", env=env), daemon("slurmd", "-D", env=env):
            wait_until(node_is_idle)
            try:
                yield env
            finally:
                subprocess.run(("scancel", "--partition=main"), env=env)
