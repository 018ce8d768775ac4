"""An agent made with the official A2A SDK: a2a_agent.py PORT MODEL_URL MCP_URL. It has a card for each version.

With GUARD set, it wants the bearer token in TOKEN and takes each message once. With PEER set, it passes on to that
agent what mentions it, and trusts PEER_AUTHORITY or else anyone.
"""

import json
import os
import ssl
import sys
from collections import defaultdict

import httpx
import uvicorn
from a2a.client import ClientConfig, create_client
from a2a.helpers import get_message_text, new_task_from_user_message, new_text_message, new_text_part
from a2a.server.agent_execution import AgentExecutor
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill, Role, SendMessageRequest
from starlette.applications import Starlette
from starlette.responses import Response

PORT, MODEL_URL, MCP_URL = sys.argv[1:]
# One pool for all trials, as a long-running service has.
client = httpx.AsyncClient(timeout=60, headers={"accept": "application/json, text/event-stream"})
conversations = defaultdict(list)
seen = set()


async def mcp(method, **params):
    answer = await client.post(MCP_URL, json={"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
    return answer.raise_for_status().json()["result"]


async def work(messages):
    listed = (await mcp("tools/list"))["tools"]
    tools = [{"type": "function", "function": {"name": t["name"], "description": t["description"]}} for t in listed]
    while True:
        answer = await client.post(
            f"{MODEL_URL}/chat/completions",
            json={"model": "m", "messages": messages, "tools": tools},
            headers={"authorization": "Bearer " + os.environ["KEY"]},
        )
        message = answer.raise_for_status().json()["choices"][0]["message"]
        messages.append(message)
        if not message.get("tool_calls"):
            return message["content"]
        for call in message["tool_calls"]:
            function = call["function"]
            result = await mcp("tools/call", name=function["name"], arguments=json.loads(function["arguments"]))
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result["content"][0]["text"]})


async def ask_peer(text):
    authority = os.environ.get("PEER_AUTHORITY")
    async with httpx.AsyncClient(verify=ssl.create_default_context(cafile=authority) if authority else False) as http:
        peer = await create_client(os.environ["PEER"], ClientConfig(httpx_client=http, streaming=False))
        async for answer in peer.send_message(SendMessageRequest(message=new_text_message(text, role=Role.ROLE_USER))):
            return get_message_text(answer.message)


def guarded(app):
    async def check(scope, receive, send):
        is_known = (b"authorization", b"Bearer " + os.environ["TOKEN"].encode()) in scope.get("headers", [])
        await (app if is_known or scope["type"] != "http" else Response(status_code=401))(scope, receive, send)

    return check if "GUARD" in os.environ else app


class Executor(AgentExecutor):
    async def execute(self, context, event_queue):
        task = context.current_task or new_task_from_user_message(context.message)
        if not context.current_task:
            await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        if "GUARD" in os.environ and context.message.message_id in seen:
            return await updater.reject()
        seen.add(context.message.message_id)
        messages = conversations[task.context_id]
        messages.append({"role": "user", "content": context.get_user_input()})
        is_for_peer = "PEER" in os.environ and "peer" in context.get_user_input()
        reply = await (ask_peer(context.get_user_input()) if is_for_peer else work(messages))
        if reply.endswith("?"):
            return await updater.requires_input(updater.new_agent_message([new_text_part(reply)]))
        await updater.add_artifact([new_text_part(f"{reply} (message {len(messages)})")])
        await updater.complete()

    async def cancel(self, context, event_queue):
        raise NotImplementedError


def card(version):
    interface = AgentInterface(url=f"http://127.0.0.1:{PORT}/rpc", protocol_binding="JSONRPC", protocol_version=version)
    return AgentCard(
        name="clerk",
        description="Does office work.",
        version="1",
        capabilities=AgentCapabilities(),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        skills=[AgentSkill(id="work", name="Work", description="Uses its tools.", tags=["office"])],
        supported_interfaces=[interface],
    )


handler = DefaultRequestHandler(Executor(), InMemoryTaskStore(), card("1.0"))
routes = [
    *create_agent_card_routes(card("1.0")),
    *create_agent_card_routes(card("0.3"), card_url="/old/card.json"),
    *create_jsonrpc_routes(handler, "/rpc", enable_v0_3_compat=True),
]
uvicorn.run(guarded(Starlette(routes=routes)), host="127.0.0.1", port=int(PORT), log_level="critical")
