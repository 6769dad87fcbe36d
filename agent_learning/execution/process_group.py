"""End a process together with all that it started."""

import os
import signal
import subprocess
import sys
from contextlib import suppress


def end_with_children(child: "subprocess.Popen[bytes]") -> None:
    """`child` must have been started with `start_new_session=True`."""
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(child.pid, signal.SIGKILL)
        elif child.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(child.pid)], capture_output=True)
    child.kill()
    child.wait()
