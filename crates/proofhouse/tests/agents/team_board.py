"""Shows the members of an Agents SDK team a board of tool results, by the way that WAY names."""

import os

from agents import RunConfig, RunHooks
from agents.run import ModelInputData


class Board(RunHooks):
    def __init__(self):
        self.results = []

    async def on_tool_end(self, context, agent, tool, result):
        self.results.append((agent.name, str(result)))

    def show(self, call):
        items, instructions, way = list(call.model_data.input), call.model_data.instructions, os.environ["WAY"]
        whole = "\n".join(text for _, text in self.results)
        own = [text for name, text in self.results if name == call.agent.name]
        if way == "own":
            instructions += f"\nStep {len(self.results)}. So far you found: {own}"
        elif call.agent.name == "writer" and way == "instructions":
            instructions += f"\nBoard:\n{whole}"
        elif call.agent.name == "writer" and way == "later" and own:
            items.insert(0, {"role": "user", "content": f"Board:\n{whole}"})
        return ModelInputData(input=items, instructions=instructions)


def options():
    board = Board()
    return {"hooks": board, "run_config": RunConfig(call_model_input_filter=board.show)}
