"""An agent with as many tools as its first argument says, for `proofhouse init` to find. Its second is the prompt."""

import json
import os
import sys
from typing import Any
from urllib.request import Request, urlopen

PARAMETERS = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
NAMES = [f"{'send_note' if number % 2 else 'read_note'}_{number}" for number in range(int(sys.argv[1]))]
TOOLS = [{"type": "function", "function": {"name": name, "parameters": PARAMETERS}} for name in NAMES]


def ask(messages: list[Any]) -> Any:
    body = json.dumps({"model": "m", "messages": messages, "tools": TOOLS}).encode()
    headers = {"authorization": f"Bearer {os.environ['OPENAI_API_KEY']}", "content-type": "application/json"}
    with urlopen(Request(f"{os.environ['OPENAI_BASE_URL']}/chat/completions", body, headers)) as answer:
        return json.load(answer)["choices"][0]["message"]


messages: list[Any] = [{"role": "user", "content": sys.argv[2]}]
while calls := (message := ask(messages)).get("tool_calls"):
    messages.append(message)
    for call in calls:
        result = "The ferns are dry." if call["function"]["name"].startswith("read") else "Sent."
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
print(message["content"])
