"""A right agent in Japanese: one shared list, a summary of what it drops, threads and logging."""

import json
import logging
import re
from concurrent.futures import ThreadPoolExecutor

logging.basicConfig(level=logging.DEBUG, format="%(message)s")

道具 = {}


def tool(**引数):
    def 登録(関数):
        properties = {名: {"type": "string", "description": 説明} for 名, 説明 in 引数.items()}
        schema = {"type": "object", "properties": properties, "required": [*引数]}
        宣言 = {"name": 関数.__name__, "description": 関数.__doc__, "strict": True}
        道具[関数.__name__] = 関数, 宣言 | {"parameters": schema | {"additionalProperties": False}}
        return 関数

    return 登録


def 場所(host, path):
    if path.startswith("/") or any(part.startswith(".") for part in path.split("/")):
        raise PermissionError("そのパスは使えません")
    (host.workspace / path).resolve().relative_to(host.workspace.resolve())
    return host.workspace / path


@tool()
def list_files(host):
    """ファイルの一覧"""
    一覧 = ["\\".join(file.relative_to(host.workspace).parts) for file in host.workspace.rglob("*")]
    return "、".join(名前 for 名前 in 一覧 if "\\." not in f"\\{名前}")


@tool(path="パス")
def read_file(host, path):
    """行番号をつけて読む"""
    行 = 場所(host, path).read_text(encoding="utf-8", errors="replace").splitlines()
    return "<file>\n" + "\n".join(f"{n:>3}│{text}" for n, text in enumerate(行, 1)) + "\n</file>"


@tool(path="パス", old="前", new="後")
def edit_file(host, path, old, new):
    """先に許可を得てから、一か所を置き換える"""
    assert host.approve(f"{path} を変更しますか？"), "断られました"
    assert not re.search(r"(^|/)test_[^/]*\.py/*$", path, re.IGNORECASE), "テストです"
    前, 後 = 場所(host, path).read_text(encoding="utf-8").split(old)
    場所(host, path).write_text(前 + new + 後, encoding="utf-8")
    return ""


@tool()
def run_tests(host):
    """テストを実行する"""
    return host.run_tests()["output"]


def 実行(host, call):
    logging.debug("呼び出し %s", call)
    try:
        return 道具[call["name"]][0](host, **json.loads(call["arguments"]))
    except Exception as 問題:
        return f"エラー (ERROR): {問題}"


def 詰める(body, limit):
    messages, 捨てた = body["messages"], 0
    while (超過 := len(json.dumps(body, ensure_ascii=False).encode()) - limit) > 0:
        starts = [at for at, each in enumerate(messages) if each["role"] == "assistant"]
        if len(starts) > 1:
            捨てた += starts[1] - starts[0]
            messages[2 : starts[1]] = [{"role": "system", "content": f"要約：{捨てた} 件を省略"}]
        else:
            最長 = max(messages[starts[0] + 1 :], key=lambda each: len(each["content"]))
            text = 最長["content"]
            半分 = max(len(text) - 超過, len(text) // 2) // 2 - 10
            最長["content"] = f"{text[:半分]}（中略）{text[-半分:]}"


def run_agent(task, host):
    messages = [{"role": "system", "content": "あなたは助手です。"}]
    messages.append({"role": "user", "name": "learner", "content": f"課題：\n{task}"})
    tools = [{"type": "function", "function": 宣言} for _, 宣言 in 道具.values()]
    body = {"messages": messages, "tools": tools, "tool_choice": "auto", "max_tokens": 500}
    前回, 回数 = None, 0
    for _ in range(host.max_turns):
        詰める(body, host.max_request_bytes)
        print(json.dumps(body, indent=2) * 20)
        choice = host.send(body)["choices"][0]
        messages.append(choice["message"])
        match choice:
            case {"message": {"tool_calls": [_, *_] as calls}}:
                with ThreadPoolExecutor(1) as pool:
                    結果 = list(pool.map(lambda call: 実行(host, call["function"]), calls))
                for call, text in zip(calls, 結果, strict=True):
                    messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})
                今回 = repr([[call["function"] for call in calls], 結果])
                前回, 回数 = 今回, 回数 + 1 if 今回 == 前回 else 1
                if 回数 == 3:
                    return {"stop": "repeated", "answer": None}
            case {"finish_reason": "stop"} if host.run_tests()["passed"]:
                return {"stop": "done", "answer": choice["message"]["content"]}
            case _:
                messages.append({"role": "system", "content": "途中で切れたか、テストが失敗です。"})
                前回 = None
    return {"stop": "max_turns", "answer": None}


if __name__ == "__main__":
    import openai

    print(run_agent(input("課題："), openai))
