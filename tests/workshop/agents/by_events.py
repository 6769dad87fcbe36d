"""All fifteen stages in Japanese, with a log of events from which each request is made afresh."""

import glob
import json
import logging
import re
import shlex
import sys
from pathlib import Path, PurePath

logging.basicConfig(level=logging.DEBUG)
sys.stdin.reconfigure(encoding="utf-8")

道具 = {}


def tool(*必須, 読むだけ=False, **任意):
    def 登録(関数):
        型 = dict.fromkeys(必須, "string") | 任意
        schema = {"type": "object", "properties": {名: {"type": t} for 名, t in 型.items()}}
        道具[関数.__name__] = 関数, 関数.__doc__, schema | {"required": [*必須]}, 読むだけ
        return 関数

    return 登録


def 場所(host, path):
    行き先 = (host.workspace / path).resolve()
    assert all(名[0] != "." for 名 in 行き先.relative_to(host.workspace.resolve()).parts)
    return 行き先


def 試す(関数, *引数):
    try:
        return 関数(*引数)
    except (AssertionError, ValueError, OSError):
        return None


def 一覧(host, folder):
    全部 = glob.glob("**", root_dir=host.workspace, recursive=True)  # noqa: PTH207
    環境 = [PurePath(名).parent for 名 in 全部 if 名.endswith("pyvenv.cfg")]
    return [
        名
        for 名 in 全部
        if (file := 試す(場所, host, 名))
        and file.is_file()
        and file.is_relative_to(場所(host, folder))
        if not re.search("node_modules|__pycache__", 名)
        if not any(map(PurePath(名).is_relative_to, 環境))
    ]


def 上限(行):
    return "\n".join([*行[:200], f"全 {len(行)} 件"])


def 確認(host, 内容):
    if not host.approve(内容):
        raise PermissionError(f"断られました。{host.ask('理由は？') if host.ask else ''}")


@tool(読むだけ=True, folder="string")
def list_files(host, folder=""):
    """ファイルの一覧"""
    return 上限(一覧(host, folder))


@tool("text", 読むだけ=True)
def search(host, text):
    """検索"""
    本文 = {名: 試す(場所(host, 名).read_text, "utf-8") or "" for 名 in 一覧(host, "")}
    行 = [(名, n, s) for 名 in 本文 for n, s in enumerate(本文[名].split("\n"), 1)]
    return 上限([f"{名}（{n} 行目）{s:.300}" for 名, n, s in 行 if re.search(re.escape(text), s)])


@tool("path", 読むだけ=True, start="integer", end="integer")
def read_file(host, path, start=1, end=10**9):
    """行番号をつけて読む"""
    file = 場所(host, path)
    行 = list(enumerate(file.read_text("utf-8").splitlines(), 1))
    初めて = [親 for 親 in file.parents if not any(親 in 既読.parents for 既読 in host.見た)]
    host.見た[file] = file.read_bytes()
    指示 = [指示を読む(host, 親) for 親 in 初めて if 親 != host.workspace.resolve()]
    return "\n".join([*指示, *(f"{n:>3}│{s}" for n, s in 行 if start <= n <= end)]).strip()


def 指示を読む(host, folder):
    return 試す(lambda: 場所(host, folder / "AGENTS.md").read_text("utf-8")) or ""


def 書く(host, file, text):
    data = text.encode()
    確認(host, f"{file.name} に書きますか？")
    file.parent.mkdir(parents=True, exist_ok=True)
    (下書き := file.with_name(f"{file.name}~")).write_bytes(data)
    下書き.replace(file)
    host.見た[file], host.変えた = data, True
    return "完了"


@tool("path", "old", "new")
def edit_file(host, path, old, new):
    """一か所を置き換える"""
    file = 場所(host, path)
    テスト = any(map(file.match, ["test_*.py", "*_test.py", "tests.py", "conftest.py"]))
    assert file.read_bytes() == host.見た[file] and (file in host.作った or not テスト)
    前, 後 = re.split(re.escape(old).replace("\\\n", "\r?\n"), host.見た[file].decode())
    return 書く(host, file, 前 + new + 後)


@tool("path", "text")
def create_file(host, path, text):
    """新しく作る"""
    file = 場所(host, path)
    assert not file.exists() and not file.match("conftest.py")
    結果 = 書く(host, file, text)
    host.作った.append(file)
    return 結果


@tool()
def run_tests(host):
    """テストを実行する"""
    return host.run_tests()["output"]


@tool("command")
def run_command(host, command):
    """コマンドを実行する"""
    if not any(shlex.split(command) == 許可 for 許可 in host.allowed_commands):
        確認(host, command)
    結果, host.変えた = host.run(argv=shlex.split(command)), True
    return f"終了コード: {結果['code']}\n{結果['output'][:500]}\n…\n{結果['output'][-500:]}"


@tool("name")
def load_skill(host, name):
    """スキルを読み込む"""
    return スキル(host)[name][2]


def スキル(host):
    files = [
        f for f in Path(host.workspace, ".agents/skills").glob("*/SKILL.md") if f == f.resolve()
    ]
    分割 = {file.parent.name: file.read_text("utf-8").split("---\n", 2) for file in files}
    return {名: 部分 for 名, 部分 in 分割.items() if len(部分) == 3}


@tool("task")
def delegate(host, task):
    """調べものを任せる"""
    読む道具 = {名: 項目 for 名, 項目 in 道具.items() if 項目[3]}
    return f"報告：{会話(host, task, [], 読む道具)['answer']}"


def サーバーの道具(host, server, cursor=None):
    page = host.servers[server]("tools/list", {"cursor": cursor} if cursor else {})["result"]
    for 宣言 in page["tools"]:

        def 呼ぶ(_, 名=宣言["name"], /, **引数):
            確認(host, f"{server} の {名} を呼びますか？")
            match host.servers[server]("tools/call", {"name": 名, "arguments": 引数}):
                case {"error": 理由} | {"result": {"isError": True, "content": 理由}}:
                    raise RuntimeError(理由)
                case {"result": {"content": 内容}}:
                    return "／".join(部分.get("text", "画像") for 部分 in 内容)

        yield (
            f"{server}__{宣言['name']}",
            (呼ぶ, 宣言.get("description"), 宣言["inputSchema"], False),
        )
    if page.get("nextCursor"):
        yield from サーバーの道具(host, server, page["nextCursor"])


def 会話(host, task, history, 使える):
    """An event is (kind, message). Those before `先頭` have been summed up."""
    記録, 先頭, 要約, 繰り返し = [], 0, [], []
    for message in [*history, {"role": "user", "content": task}]:
        if message["role"] == "tool":
            答え = [m for _, m in 記録 if m.get("tool_call_id") == message["tool_call_id"]]
            答え[0].update(message)
            continue
        記録.append(("人" if message["role"] == "user" else "返答", message))
        for call in message.get("tool_calls") or []:
            記録.append(("結果", {"role": "tool", "tool_call_id": call["id"], "content": "ERROR"}))
    見出し = "".join(部分[1] for 部分 in スキル(host).values())
    system = {
        "role": "developer",
        "content": f"助手です。{指示を読む(host, host.workspace)}{見出し}",
    }
    tools = [
        {"type": "function", "function": {"name": 名, "description": 説明, "parameters": schema}}
        for 名, (_, 説明, schema, _) in 使える.items()
    ]

    def 作る():
        残す = [m for at, (種類, m) in enumerate(記録) if at >= 先頭 or 種類 == "人"]
        return {"messages": [system, *要約, *残す], "tools": tools}

    def 詰める(body, 候補):
        while len(json.dumps(body, ensure_ascii=False).encode()) > host.max_request_bytes:
            if not 候補:
                return False
            最長 = max(候補, key=lambda m: len(m["content"]))
            最長["content"] = "（前略）" + 最長["content"][len(最長["content"]) // 3 :]
        return True

    while host.残り:
        host.残り -= 1
        返答 = [at for at, (種類, _) in enumerate(記録) if 種類 == "返答" and at >= 先頭]
        if len(返答) > 1 and not 詰める(作る(), []):
            古い = [dict(m) for _, m in 記録[先頭 : 返答[-1]]]
            body = {"messages": [system, *要約, *古い, {"role": "user", "content": "要約して"}]}
            詰める(body, [m for m in 古い if m["role"] == "tool"])
            text = host.send(body)["choices"][0]["message"]["content"]
            要約, 先頭 = [{"role": "system", "content": f"これまで：{text}"}], 返答[-1]
            continue
        詰める(作る(), [m for 種類, m in 記録[先頭:] if 種類 == "結果"])
        choice = host.send(作る())["choices"][0]
        logging.debug("返答 %s", choice)
        記録.append(("返答", message := choice["message"]))
        今回 = []
        for call in message.get("tool_calls") or []:
            try:
                引数 = json.loads(call["function"]["arguments"] or "{}")
                text = 使える[call["function"]["name"]][0](host, **引数)
            except Exception as 問題:
                text = f"エラー (error): {問題!a}"
            今回.append((call["function"], text))
            記録.append(("結果", {"role": "tool", "tool_call_id": call["id"], "content": text}))
        繰り返し.append(今回)
        親 = "edit_file" in 使える
        if 今回:
            if 繰り返し[-3:] == [今回] * 3:
                return {"stop": "repeated", "answer": None}
        elif choice["finish_reason"] != "stop" or not (message["content"] or "").strip():
            記録.append(("注意", {"role": "system", "content": "もう一度答えてください。"}))
        elif 親 and (host.変えた or not host.ask) and not host.run_tests()["passed"]:
            記録.append(("注意", {"role": "system", "content": "テストが失敗しています。"}))
        elif 親 and host.ask and (言葉 := host.ask(text=message["content"])):
            記録.append(("人", {"role": "user", "content": 言葉}))
            host.変えた = False
        else:
            return {"stop": "done", "answer": message["content"]}
    return {"stop": "max_turns", "answer": None}


def run_agent(task, host):
    host.見た, host.作った, host.変えた, host.残り = {}, [], False, host.max_turns
    外 = {名: 項目 for server in host.servers for 名, 項目 in サーバーの道具(host, server)}
    return 会話(host, task, host.history, 道具 | 外)
