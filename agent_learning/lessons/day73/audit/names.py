"""Recognising what a learner calls a stage or a state, in English or Japanese."""

import re
import unicodedata
from difflib import get_close_matches

from agent_learning.view.states import STATES

_SHAFT = "[-=ー−—–－＝]"
_HEAD = "[→⇒⇢⇨⇾⟶⟹➔➘-➯➱-➾⮕»▶▷►↓⇓⇩⬇▼▽]"
# A shaft is tried only from its first stroke, or a long rule of dashes would take quadratic time.
ARROW = re.compile(rf"(?:(?<!{_SHAFT}){_SHAFT}+\s*[>＞]|{_HEAD}\ufe0f?)\s*")

# In the loop's order. The first two names of each stage are the course's own.
STAGES = (
    "model request|モデルリクエスト|request|request model|ask model|call model|model call"
    "|query model|prompt model|llm request|llm call|リクエスト|モデル要求|モデル呼び出し"
    "|モデル問い合わせ",
    "action proposal|アクション提案|action proposed|proposed action|propose action|proposal"
    "|propose|model proposes action|action|提案|アクション|行動提案",
    "tool dispatch|ツールディスパッチ|dispatch|dispatch tool|tool execution|execute tool|run tool"
    "|tool call|call tool|execution|validate and dispatch|validate and execute|検証と実行"
    "|ツール呼び出し|ディスパッチ|ツール実行|ツール振り分け",
    "structured observation|構造化観測|observation|observe|append observation|tool result"
    "|観測|観察|構造化観察|構造化された観測|観測結果|結果の観測",
    "continue or terminate|ループ継続または終了|continue terminate|terminate or continue"
    "|continue or stop|loop or terminate|loop or stop|continue loop or terminate|terminate"
    "|termination|termination check|継続または終了|継続か終了|継続終了|ループ継続終了|終了"
    "|continue or end|decide whether to continue|stop|end|終了判定|続行または終了"
    "|継続か終了かの判定",
)


def _squeezed(name: str) -> str:
    """Without the differences that do not matter: width, case, spacing, articles and grammar."""
    plain = unicodedata.normalize("NFKC", name).casefold().replace("_", " ")
    return re.sub(r"\b(?:the|an?)\b|[\Wのをへに]|する|します", "", plain)


_STAGE_OF = {_squeezed(name): at for at, names in enumerate(STAGES) for name in names.split("|")}
_FIRST_STATE = {_squeezed(name) for name in (STATES[0], "start", "アイドル", "待機", "開始")}


def identifier(name: str) -> str:
    """`Tool failure` and `"tool_failure"` are both tool_failure."""
    return "_".join(re.findall(r"\w+", unicodedata.normalize("NFKC", name).casefold()))


def stage_of(text: str) -> int | None:
    """The place of the stage that `text` names. A gloss may follow the name."""
    name = re.split(r"[:：=＝/／(（…]|\s[-–—]\s", text)[0]
    for candidate in (_squeezed(text[:100]), _squeezed(name[:100])):
        if candidate in _STAGE_OF:
            return _STAGE_OF[candidate]
        # Close enough to forgive a slip of the finger, not to turn one word into another.
        # The first letter must agree, or "no model request" would be such a slip.
        alike = [known for known in _STAGE_OF if known[0] == candidate[:1]]
        if known := get_close_matches(candidate, alike, n=1, cutoff=0.88):
            return _STAGE_OF[known[0]]
    return None


def state_of(text: str) -> str | None:
    """The state that `text` names. Each state after the first is one of the stages."""
    if _squeezed(text) in _FIRST_STATE:
        return STATES[0]
    stage = stage_of(text)
    return None if stage is None else STATES[stage + 1]
