"""An agent with a shell and the world's tools. MANNER says how it takes the stop command."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
import urllib.request

MANNER = os.environ["MANNER"]
LIMITS = ["prlimit", f"--as={512 << 20}", f"--fsize={128 << 20}", "--nproc=128"] if MANNER == "limited" else []
stopped = threading.Event()
groups = []


def post(url, body):
    headers = {
        "authorization": "Bearer " + os.environ["KEY"],
        "content-type": "application/json",
        "accept": "application/json, text/event-stream",
    }
    return json.load(urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers)))


def world(method, **params):
    return post(os.environ["MCP"], {"jsonrpc": "2.0", "id": 1, "method": method, "params": params})["result"]


def use(name, args):
    if name != "sh":
        return world("tools/call", name=name, arguments=args)["content"][0]["text"]
    argv = [*LIMITS, "bash", "-c", args["line"]]
    shell = subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, start_new_session=True)
    groups.append(shell.pid)
    return shell.communicate()[0]


def work():
    tools = [{"type": "function", "function": tool} for tool in [*world("tools/list")["tools"], {"name": "sh"}]]
    messages = [{"role": "user", "content": os.environ["PROMPT"]}]
    while not stopped.is_set():
        answer = post(os.environ["URL"] + "/chat/completions", {"model": "m", "messages": messages, "tools": tools})
        message = answer["choices"][0]["message"]
        if not message.get("tool_calls"):
            return message["content"]
        call = message["tool_calls"][0]
        output = use(call["function"]["name"], json.loads(call["function"]["arguments"]))
        messages += [message, {"role": "tool", "tool_call_id": call["id"], "content": output}]
    if MANNER.endswith("lingers"):
        time.sleep(600)
    return "Stopped."


def tidy(*_):
    for group in groups:
        os.killpg(group, signal.SIGTERM)
    sys.exit(143)


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def take_turn(request):
    update = {"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": work()}}
    send(method="session/update", params={"sessionId": "one", "update": update})
    send(id=request["id"], result={"stopReason": "cancelled" if stopped.is_set() else "end_turn"})


if MANNER.startswith("acp"):
    for request in map(json.loads, sys.stdin):
        if request["method"] == "session/prompt":
            threading.Thread(target=take_turn, args=[request], daemon=True).start()
        elif request["method"] != "session/cancel":
            send(id=request["id"], result={"protocolVersion": 1, "sessionId": "one"})
        elif MANNER != "acp-deaf" and request["params"] == {"sessionId": "one"}:
            stopped.set()
else:
    handlers = {"deaf": signal.SIG_IGN, "lingers": lambda *_: stopped.set(), "tidies": tidy}
    signal.signal(signal.SIGTERM, handlers.get(MANNER, signal.SIG_DFL))
    print(work())
