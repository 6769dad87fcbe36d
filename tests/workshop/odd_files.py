"""Files that are not agents yet: the sentence's key, the line that it marks, and the text."""

AGENT = "def run_agent(task, host):\n    "
BODY = '{"messages": [{"role": "system", "content": "Hi"}, {"role": "user", "content": task}]}'

ODD_FILES = {
    "empty": ("no_agent", None, ""),
    "another name": ("no_agent", None, "def agent(task, host): ..."),
    "not a function": ("no_agent", None, "run_agent = 3"),
    "one argument": ("bad_signature", None, "def run_agent(task): ..."),
    "no colon": ("syntax", 2, "x = 1\ndef run_agent(task, host)\n    pass"),
    "bad indent": ("syntax", 3, AGENT + "x = 1\n      y = 2"),
    "full-width space": ("syntax", 2, AGENT + "x\u3000= 1"),
    "null": ("syntax", 2, "\n\0"),
    "return outside": ("syntax", 1, "return 1"),
    "exit": ("exited", 2, AGENT + "raise SystemExit(0)"),
    "exit on import": ("exited", 2, "import sys\nsys.exit()"),
    "input": ("keyboard", 1, "task = input('Task: ')"),
    "a package": ("raised", 1, "import pytest"),
    "the course": ("raised", 1, "from agent_learning.lessons.workshop.context.worked import *"),
    "a name": ("raised", 2, AGENT + "return hots"),
    "host's attribute": ("raised", 2, AGENT + "host.post({})"),
    "in a comprehension": ("raised", 3, AGENT + "return [\n        1 / n for n in range(2)]"),
    "a missing file": ("raised", 2, AGENT + "open(host.workspace / 'a')"),
    "recursion": ("raised", 2, AGENT + "return run_agent(task, host)"),
    "nothing returned": ("bad_return", None, AGENT + "print(host, host.workspace)"),
    "async": ("is_async", None, "async " + AGENT + "pass"),
    "not a number": ("not_json", None, AGENT + "host.send({'temperature': float('nan')})"),
    "loop": ("endless", 2, AGENT + "while True: pass"),
    "loop on import": ("endless", 1, "while True: print('x' * 100)"),
    "loop that sleeps": ("endless", 3, AGENT + "import time\n    while True: time.sleep(5)"),
    "loop that asks": ("endless", 2, AGENT + "while host.approve('Again?'): pass"),
    "endless for": ("endless", 2, AGENT + "for _ in iter(int, 1): pass"),
    "endless generator": ("endless", 2, AGENT + "any(n for n in iter(int, 1))"),
    "loop that catches": (
        "endless",
        4,
        AGENT + "while True:\n        try:\n            while True: pass\n        except: pass",
    ),
    "loop caught, then right": (
        "endless",
        3,
        AGENT + "try:\n        while True: pass\n    except BaseException:\n"
        f"        text = host.send({BODY})['choices'][0]['message']['content']\n"
        "    return {'stop': 'done', 'answer': text}",
    ),
    "loop that sends": (
        "went_on",
        None,
        AGENT + f"while True:\n        try: host.send({BODY})\n        except: pass",
    ),
    "loop that retries": (
        "malformed",
        None,
        AGENT + "while True:\n        try: host.send({})\n        except Exception: pass",
    ),
}
