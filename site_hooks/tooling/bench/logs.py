"""How the time and memory to open a log grow with its size. Run it as a module to see them."""

import json
import tracemalloc
from statistics import median
from time import process_time

from agent_learning.conversations import records
from agent_learning.conversations.saved import saved_view
from agent_learning.messages import to_json

MEGABYTES = (5, 50)


def sample_log(megabytes: int) -> bytes:
    """In Claude Code's shape, with 100 messages to a megabyte. Every tenth call is a repeat."""
    lines: list[dict[str, object]] = [{"role": "user", "content": "Mend the late fee."}]
    for turn in range(50 * megabytes):
        path = f"fees/{turn if turn % 10 else 0}.py"
        call = {"type": "tool_use", "id": f"t{turn}", "name": "Read", "input": {"path": path}}
        usage = {"input_tokens": 900, "cache_read_input_tokens": 900 * turn}
        text = f"# {path}\n" + 'fee = days * rates["late"]  # 延滞料\n' * 470
        result = {"type": "tool_result", "tool_use_id": f"t{turn}", "content": text}
        lines.append({"role": "assistant", "id": f"m{turn}", "content": [call], "usage": usage})
        lines.append({"role": "user", "content": [result]})
    wrapped = ({"type": line["role"], "message": line} for line in lines)
    return "\n".join(json.dumps(line, ensure_ascii=False) for line in wrapped).encode()


def _open(data: bytes) -> float:
    """Milliseconds from the file's bytes to what the page is sent."""
    start = process_time()
    to_json(saved_view(records.parse(data)), "en")
    return (process_time() - start) * 1000


def _peak_bytes(data: bytes) -> int:
    tracemalloc.start()
    try:
        _open(data)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def measure(rounds: int = 3) -> dict[str, list[float]]:
    logs = {size: sample_log(size) for size in MEGABYTES}
    samples: dict[str, list[float]] = {
        f"cli.log_memory_{size}": [_peak_bytes(data)] for size, data in logs.items()
    }
    for _ in range(rounds):
        for size, data in logs.items():
            samples.setdefault(f"cli.log_{size}", []).append(_open(data))
    return samples


if __name__ == "__main__":
    found = {name: median(values) for name, values in measure().items()}
    for size in MEGABYTES:
        took, peak = found[f"cli.log_{size}"], found[f"cli.log_memory_{size}"]
        print(f"{size} MB: {took:,.0f} ms, and {peak / 1e6:,.0f} MB at the peak")
