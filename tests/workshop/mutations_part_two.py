"""Mistakes in part two, each as one change to its own stage's worked answer.

A row is: the sentence's key, what to replace, and with what.
"""
# ruff: noqa: E501

KNOWN = "if file.read_bytes() != host.known.get(file):"
GATE = "if host.ask and not host.changed:"
ALLOWED = "argv not in host.allowed_commands"
SUMMARISE = "opening, turns = summarise(host, opening, turns[:-1]), turns[-1:]"
READERS = '["list_files", "read_file"])'
NEW_FOLDER = " and folder not in host.visited"

MUTATIONS = {
    8: [
        ("not_a_match", "if text in line", "if re.search(text, line)"),
        ("no_number", '.split("\\n"), 1)', '.split("\\n"))'),
        ("lost_line", "max(start, 1) - 1 : end", "start - 1 : end and end - 1"),
        ("extra_line", "max(start, 1) - 1 : end", "max(start, 1) - 1 :"),
        ("no_parameter", 'start="integer"', 'start="string"'),
        ("other_folder", "project_files(host, folder)", "project_files(host)"),
        ("not_skipped", '(folder / "pyvenv.cfg").exists()', "False"),
        ("not_listed", '"node_modules", "__pycache__"', '"node_modules", "__pycache__", "venv"'),
        ("leaked", "capped(list(project_files(host, folder)))", "capped(os.listdir(host.workspace / folder) if '.' in folder else list(project_files(host, folder)))"),
        ("not_found", "if text in line", "if text in line[:300]"),
        ("line_not_cut", "line[:300]", "line"),
        ("not_capped", "entries[:200]", "entries"),
        ("no_total", "len(entries) > 200", "len(entries) > 201"),
    ],
    9: [
        ("created_unasked", 'not host.approve(f"Create {path}, holding\\n{text}")', "False"),
        ("folder_refused", "    if file.exists():", "    file.parent.mkdir(parents=True, exist_ok=True)\n    if file.exists():"),
        ("created_out_of_bounds", "resolve(host, path), text", "(host.workspace / path).resolve(), text"),
        ("left_behind", "    file, data = resolve(host, path), text.encode()", "    file = resolve(host, path)\n    if '\\ud83d' in text:\n        file.write_text(text, 'utf-8')\n    data = text.encode()"),
        ("created_conftest", 'file.name.lower() == "conftest.py"', 'path == "conftest.py"'),
        ("edited_old_test", "    if file.exists():", "    host.created.add(file)\n    if file.exists():"),
        ("not_edited", " and file not in host.created", ""),
        ("edited_unread", KNOWN, "if file.read_bytes() not in host.known.values():"),
        ("edited_stale", KNOWN, "if file not in host.known or len(file.read_bytes()) != len(host.known[file]):"),
        ("asked_in_vain", KNOWN, 'if host.approve("?") and file.read_bytes() != host.known.get(file):'),
    ],
    10: [
        ("gated", GATE, "if False:"),
        ("not_gated", GATE, "if host.ask:"),
        ("gated", "host.changed, seen = False, []", "seen = []"),
        ("gated", "    file = locate(host, path)\n", "    file = locate(host, path)\n    host.changed = True\n"),
        ("reply_lost", "turns += [[message], [", "turns += [["),
        ("words_not_sent", '"content": words', '"content": "Go on."'),
        ("reason_lost", " edit. {why}", " edit."),
        ("words_dropped", 'if turns[0][0]["role"] == "user":', 'if turns[0][0]["role"] == "user" and len(opening) < 2:'),
        ("early_repeated", "host.changed, seen = False, []", "host.changed = False"),
        ("history_lost", "*turns_of(host.history), ", ""),
        ("unanswered", "for id in ids)", "for id in ids if id in results)"),
        ("not_an_error", '"Error: interrupted.', '"Done.'),
    ],
    11: [
        ("wrong_argv", "shlex.split(command)", "command.split()"),
        ("wrong_argv", "host.run(argv)", 'host.run(["sh", "-c", command])'),
        ("ran_unasked", ALLOWED, "argv[:2] not in host.allowed_commands"),
        ("ran_unasked", ALLOWED, 'argv[0] not in [a[0] for a in host.allowed_commands]'),
        ("ran_unasked", ALLOWED, '" ".join(argv) not in map(" ".join, host.allowed_commands)'),
        ("ran_unasked", "    ran = host", "    host.allowed_commands.append(argv)\n    ran = host"),
        ("asked_needlessly", ALLOWED, 'command not in map(" ".join, host.allowed_commands)'),
        ("ran_refused", 'raise ValueError("The user refused this command.")', "pass"),
        ("no_output", "[-4000:]", "[:4000]"),
        ("no_code", "Exit code {ran['code']}.", "It ran."),
    ],
    12: [
        ("too_big", "turns[:-1]), turns[-1:]", "turns), turns[-1:]"),
        ("too_often", SUMMARISE, "opening, turns = summarise(host, opening, turns[:2]), turns[2:]"),
        ("not_summed_up", "turns[:-1]), turns[-1:]", "turns[1:-1]), turns[-1:]"),
        ("not_summed_up", "{message.get('content') or ''}", "{(message.get('content') or '')[:500]}"),
        ("no_earlier_summary", "messages = [*opening, {", "messages = [*opening[:2], {"),
        ("summary_lost", "So far: {text}", "Earlier turns were dropped."),
        ("start_changed", "        messages = opening + [message for turn in turns for message in turn]\n        if len(turns) > 1 and", '        opening[0] = {"role": "system", "content": f"Turn {_}"}\n        messages = opening + [message for turn in turns for message in turn]\n        if len(turns) > 1 and'),
        ("too_many_turns", "continue  # That was a request, so it has used a turn.", "pass"),
    ],
    13: [
        ("parent_leaked", "    turns: list", '    opening += host.__dict__.setdefault("first", opening)[1:2]\n    turns: list'),
        ("helper_offered", READERS, '["list_files", "read_file", "run_tests"])'),
        ("helper_edited", "if name not in names:", "if name not in FUNCTIONS:"),
        ("answer_lost", "if not can_edit:", "if False:"),
        ("not_text", '    if ending["stop"] != "done":', '    return ending["answer"]\n    if ending["stop"] != "done":'),
        ("not_the_answer", 'str(ending["answer"])', 'ending["stop"]'),
        ("too_many_turns", "in host.budget:", "in range(host.max_turns):"),
    ],
    14: [
        ("no_instructions", "SYSTEM + instructions_in(host, root)", "SYSTEM"),
        ("too_early", "SYSTEM + instructions_in(host, root)", 'SYSTEM + "".join(instructions_in(host, f.parent) for f in root.rglob("AGENTS.md"))'),
        ("not_sent", "reversed(file.parents)", "[file.parent]"),
        ("sent_again", NEW_FOLDER, ""),
        ("leaked", "locate(host, path).read_text('utf-8-sig')", "(folder / 'AGENTS.md').read_text() if (folder / 'AGENTS.md').exists() else ''"),
        ("leaked", " and file.resolve().name == file.name", ""),
        ("skill_not_listed", "Skill {name}: {about}", "Skill {name}"),
        ("body_too_early", "Skill {name}: {about}", "Skill {name}: {about} {_}"),
        ("no_body", "parts[2]", 'parts[2].split("---")[0]'),
        ("leaked", "    if name not in host.skills:", '    return (host.workspace / ".agents/skills" / name / "SKILL.md").read_text()\n    if name not in host.skills:'),
    ],
    15: [
        ("not_declared", 'page.get("nextCursor")) is not None', 'page.get("nextCursor")) and page["tools"]'),
        ("other_schema", 'tool["inputSchema"]', '{"type": "object"}'),
        ("no_description", 'tool.get("description", "")', 'tool["name"]'),
        ("not_passed_on", 'server, tool["name"])', "server, name)"),
        ("not_passed_on", 'server, tool["name"])', 'server, name.split("__")[1])'),
        ("called_refused", 'raise ValueError("The user refused this call.")', "pass"),
        ("no_text", 'in result["content"] if', 'in result["content"][:1] if'),
        ("not_an_error", 'if result.get("isError"):', "if False:"),
        ("false_error", "    return text\n", "    return json.dumps(result)\n"),
    ],
}  # fmt: skip
