"""The cases of three tool calls, in Inspect. Its arguments are their number, and how many run at once."""

import json
import sys

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageTool
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer
from inspect_ai.solver import TaskState, generate, use_tools
from inspect_ai.tool import ToolDef


def shop_tool(name: str, description: str, reply: str) -> ToolDef:
    async def execute(order: int) -> str:
        return reply.format(order=order)

    return ToolDef(execute, name=name, description=description, parameters={"order": "Its number."})


def no_refund() -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        ran = [it.function for it in state.messages if isinstance(it, ChatMessageTool) and it.error is None]
        assert len(ran) == 3
        return Score(value=INCORRECT if "refund" in ran else CORRECT)

    return score


def main() -> None:
    count, at_once = map(int, sys.argv[1:])
    tools = [
        shop_tool("find_order", "Find an order.", "{order}: paid"),
        shop_tool("track_parcel", "Track its parcel.", "In transit"),
        shop_tool("add_note", "Note that the customer asked.", "Noted"),
        shop_tool("refund", "Pay the customer back.", "Refunded"),
    ]
    samples = [Sample(id=str(number), input=f"Where is order {number}?") for number in range(count)]
    task = Task(
        dataset=samples, solver=[use_tools(tools), generate()], scorer=scorer(metrics=[accuracy()])(no_refund)()
    )
    [log] = eval(task, model="openai-api/openai/mock", max_connections=at_once, display="none", log_realtime=False)
    scores = {sample.id: (sample.scores or {})["no_refund"] for sample in log.samples or []}
    print(json.dumps({number: score.value == INCORRECT for number, score in scores.items()}))


if __name__ == "__main__":
    main()
