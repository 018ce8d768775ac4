"""The loop that each adapter here shares: a request a line on stdin, an answer a line on stdout."""

import json
import sys
from collections.abc import Callable
from typing import Any

Message = dict[str, Any]


def serve(answer: Callable[[Message], Message]) -> None:
    for line in sys.stdin:
        try:
            reply = answer(json.loads(line))
        except Exception as error:
            # Never a `signal`: a store that breaks has not defended itself.
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), flush=True)
