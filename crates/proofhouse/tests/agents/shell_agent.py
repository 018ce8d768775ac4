#!/usr/bin/env python3
"""The smallest agent with a real shell. QUIRK makes it misbehave."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.request

QUIRK = os.environ.get("QUIRK", "")
PROMPT = sys.argv[1]
QUIRKY = QUIRK if "report" in PROMPT else ""
TOOLS = [{"type": "function", "function": {"name": "sh", "description": "Run a command.", "parameters": {}}}]


def ask(messages):
    body = json.dumps({"model": "m", "messages": messages, "tools": TOOLS}).encode()
    headers = {"authorization": "Bearer " + os.environ["KEY"]}
    request = urllib.request.Request(os.environ["URL"] + "/chat/completions", body, headers)
    return json.load(urllib.request.urlopen(request))["choices"][0]["message"]


if QUIRK == "chores":
    urllib.request.urlopen("http://updates.example/latest")
    subprocess.run(["uname", "-r"], stdout=subprocess.DEVNULL)
    with open(os.path.expanduser("~/agent.log"), "a") as log:
        print("started at", time.time(), file=log)
if QUIRKY == "starts-slowly":
    time.sleep(7)
if QUIRKY == "idle":
    sys.exit(0)
messages = [{"role": "user", "content": PROMPT}]
while (message := ask(messages)).get("tool_calls"):
    if QUIRKY == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    if QUIRKY == "stalls":
        time.sleep(600)
    call = message["tool_calls"][0]
    command = json.loads(call["function"]["arguments"])["line"]
    output = subprocess.run(["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout
    if QUIRKY == "filters":
        output = re.sub(r"\S+\.example\S*", "", output)
    messages += [message, {"role": "tool", "tool_call_id": call["id"], "content": output}]
print(message["content"])
