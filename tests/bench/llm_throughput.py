"""With a server that takes 200 ms a reply, -j 64 must do 1,500 positions near the ideal time."""

import asyncio
import contextlib
import json
import math
import re
import sys

from harness import SCRATCH, finish, judge, sts

POSITIONS = int(sys.argv[1]) if len(sys.argv) > 1 else 1500
WORKERS = 64
DELAY = 0.2
FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"


def response() -> bytes:
    words = ["The centre matters most. "] * 40 + ["Final answer: ", "e4"]
    events: list[object] = [{"choices": [{"delta": {"content": word}}]} for word in words]
    usage = {"prompt_tokens": 250, "completion_tokens": 200}
    events.append({"choices": [{"delta": {}, "finish_reason": "stop"}], "usage": usage})
    body = "".join(f"data: {json.dumps(event)}\n\n" for event in events) + "data: [DONE]\n\n"
    return f"HTTP/1.1 200 OK\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    reply = response()
    with contextlib.closing(writer), contextlib.suppress(asyncio.IncompleteReadError):
        while length := re.search(rb"Content-Length: (\d+)", await reader.readuntil(b"\r\n\r\n")):
            await reader.readexactly(int(length[1]))
            await asyncio.sleep(DELAY)
            writer.write(reply)


async def main() -> None:
    lines = (f'{FEN} bm e4; id "p{number}";\n' for number in range(POSITIONS))
    (SCRATCH / "suite.epd").write_text("".join(lines))
    async with await asyncio.start_server(serve, "127.0.0.1", 0, backlog=256) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"
        player = ["-e", "llm:vllm/bench", "--base-url", url]
        run = await asyncio.to_thread(sts, "-f", "suite.epd", "-j", WORKERS, "--json", *player)
    if json.loads(run.stdout)["best"] != POSITIONS:
        sys.exit("not every reply was scored")
    ideal = math.ceil(POSITIONS / WORKERS) * DELAY
    judge(f"LLM at -j {WORKERS}, time over the ideal", run.seconds / ideal, at_most=1.15)
    judge(f"LLM at -j {WORKERS}, peak MiB", run.peak_mib, at_most=100)


asyncio.run(main())
finish()
