"""Writing a file whole or not at all."""

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


def check_writable(path: Path) -> None:
    """A rename asks only the folder's permission, so the file's own is asked here."""
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EROFS, os.strerror(errno.EROFS))


def replace_file(path: Path, data: bytes) -> None:
    """Write beside `path` and then rename, so that a failure leaves the old file as it was."""
    check_writable(path)
    old = path.stat() if path.exists() else None
    scratch = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        # Private until it has the old file's permissions, so that nobody else opens it meanwhile.
        scratch.touch(0o600 if old else 0o666, exist_ok=False)
        scratch.write_bytes(data)
        if old:
            _copy_permissions(old, scratch)
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    mode = stat.S_IMODE(old.st_mode)
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, -1, old.st_gid)
            os.chown(path, old.st_uid, -1)
    if path.stat().st_gid != old.st_gid:  # One group's rights must not pass to another.
        mode &= ~stat.S_IRWXG
    with suppress(OSError):  # Some disks, such as a memory stick's, have no modes.
        path.chmod(mode)
