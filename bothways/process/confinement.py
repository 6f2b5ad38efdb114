"""Have Linux confine this process, and all that it starts, for good.

Landlock decides which files may be opened, and keeps signals and tracing inside. A seccomp filter
refuses the system calls that get round it. Both bind only the calling thread and those that it
starts later, so call these functions before there is a second thread.
"""

import contextlib
import ctypes
import errno
import os
import socket
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

LANDLOCK_ABI = 6  # the first that can refuse signals, from Linux 6.12

_REFUSED = (
    # Every kind of socket. io_uring could make one without the call.
    "socket connect bind io_uring_setup "
    # Landlock guards what is in a file, but not its mode, owner, times or attributes.
    "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes futimesat utimensat "
    "setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr "
    # What a user's processes share without a file.
    "add_key keyctl request_key mq_open mq_unlink shmget shmat shmctl "
    "msgget msgsnd msgrcv msgctl semget semop semtimedop semctl "
    # Slowing a rival down, and leaving the group that is killed when the job is over.
    "setpriority ioprio_set setsid setpgid"
)
# fchmodat2, setxattrat, removexattrat and file_setattr, whose names libseccomp may not know yet.
_REFUSED_BY_NUMBER = (452, 463, 466, 469)
_ONLY_ON_ITSELF = "prlimit64 sched_setaffinity sched_setattr sched_setparam sched_setscheduler"

_NOBODY = 65534
_PR_SET_KEEPCAPS, _PR_SET_NO_NEW_PRIVS = 8, 38
_CAPABILITIES_V3, _CAP_DAC_READ_SEARCH = 0x20080522, 1 << 2
_CLONE_NEWNS, _CLONE_NEWUSER = 0x20000, 0x10000000
_MS_BIND, _MS_REC, _MS_SLAVE = 0x1000, 0x4000, 0x80000


def why_unavailable() -> str | None:
    """What this system lacks, or None if `confine` will work."""
    if sys.platform != "linux":
        return "that needs Linux"
    import landlockpy

    try:
        version = landlockpy.abi_version()
    except OSError:  # a container may refuse the call
        version = 0
    if version < LANDLOCK_ABI:
        return "that needs Linux 6.12 or later, with Landlock turned on"
    try:
        import pyseccomp  # noqa: F401
    except (RuntimeError, OSError):
        return "that needs the system's libseccomp"
    return None


def confine(readable: Iterable[Path], hidden: Iterable[Path], scratch: Path) -> None:
    """Read only `readable` less `hidden`, write only in `scratch`, and reach no other process."""
    import pyseccomp  # noqa: F401 (it runs a program to find its library, so it must come first)

    with contextlib.suppress(OSError):
        _use_as_shared_memory(scratch)
    _drop_capabilities()
    limit_files(readable, [scratch, Path(os.devnull)], hidden)
    _limit_system_calls()


def limit_files(
    readable: Iterable[Path], writable: Iterable[Path], hidden: Iterable[Path] = ()
) -> None:
    """Each path stands for all that is beneath it. Signals to other processes are refused too."""
    from landlockpy import AccessFS, AccessNet, Ruleset, Scope

    read = AccessFS.READ_FILE | AccessFS.EXECUTE
    write = read | AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    secrets = {path.resolve() for path in hidden}
    with Ruleset(handled_net=AccessNet.NONE, scoped=Scope.SIGNAL) as rules:
        for root in filter(os.path.exists, readable):
            if root.is_dir():  # an import has to list a folder, even one that holds a secret
                rules.allow_path(root, AccessFS.READ_DIR)
            for path in _avoiding(root, secrets):
                rules.allow_path(path, read)
        for path in writable:
            rules.allow_path(path, rules.handled_fs if path.is_dir() else write)
        rules.restrict()


def become_nobody(scratch: Path) -> None:
    """Give up root, which needs neither Landlock nor seccomp. Files may still be read."""
    os.chown(scratch, _NOBODY, _NOBODY)
    _call("prctl", _PR_SET_KEEPCAPS, 1, 0, 0, 0)
    os.setgroups([])
    os.setgid(_NOBODY)
    os.setuid(_NOBODY)
    _drop_capabilities()
    _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)


def _avoiding(root: Path, secrets: set[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder that holds a secret is allowed piece by piece."""
    root = root.resolve()
    if not secrets.isdisjoint([root, *root.parents]):
        return
    inside = {secret for secret in secrets if secret.is_relative_to(root)}
    if not inside:
        yield root
        return
    for entry in root.iterdir() if root.is_dir() else ():
        if not entry.is_symlink():
            holds_one = any(secret.is_relative_to(entry) for secret in inside)
            yield from _avoiding(entry, inside) if holds_one else [entry]


def _limit_system_calls() -> None:
    import pyseccomp as seccomp

    rules, refuse = seccomp.SyscallFilter(seccomp.ALLOW), seccomp.ERRNO(errno.EPERM)
    for call in (*_REFUSED.split(), *_REFUSED_BY_NUMBER):
        rules.add_rule(refuse, call)
    for call in _ONLY_ON_ITSELF.split():
        rules.add_rule(refuse, call, seccomp.Arg(0, seccomp.NE, 0))
    # A pair of streams is only a pipe, but a datagram socket can send to any address.
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
        rules.add_rule(refuse, "socketpair", seccomp.Arg(1, seccomp.MASKED_EQ, 0xF, kind))
    rules.add_rule(refuse, "socketpair", seccomp.Arg(0, seccomp.NE, socket.AF_UNIX))
    rules.load()


def _drop_capabilities() -> None:
    """Root keeps only its right to read, for Python may be installed in someone's home folder."""
    header, sets = (ctypes.c_uint32 * 2)(_CAPABILITIES_V3, 0), (ctypes.c_uint32 * 6)()
    _call("capget", header, sets)
    kept = sets[1] & _CAP_DAC_READ_SEARCH
    _call("capset", header, (ctypes.c_uint32 * 6)(kept, kept))


def _use_as_shared_memory(folder: Path) -> None:
    """`multiprocessing` keeps its locks in /dev/shm, and the real one holds other people's files.

    So this process gets the folder in its place, where the system allows a mount namespace.
    """
    user, group = os.geteuid(), os.getegid()
    if folder.resolve().is_relative_to("/dev/shm"):
        return
    _call("unshare", _CLONE_NEWNS | (_CLONE_NEWUSER if user else 0))
    if user:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    _call("mount", None, b"/", None, _MS_REC | _MS_SLAVE, None)  # so that no one else sees the next
    _call("mount", bytes(folder), b"/dev/shm", None, _MS_BIND, None)


def _call(name: str, *arguments: object) -> None:
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments):
        raise OSError(ctypes.get_errno(), f"{name}: {os.strerror(ctypes.get_errno())}")
