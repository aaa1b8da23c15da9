"""A bot that waits at the Threshold and tells whoever asks how many wisps there are.

GUIDE_PASSPHRASE=... python examples/guide.py [URL]
"""

import asyncio
import os
import sys

from everwhile.client import connect

FOGBANK = {"root": {"room": "fogbank"}, "relations": {"contents": {"kinds": ["creature"]}}}


async def main(url: str) -> None:
    async with connect(url, "guide", os.environ["GUIDE_PASSPHRASE"]) as session:
        await session.act("say Ask me about the wisps.")
        async for event in session.listen():
            if "wisp" in event.payload.get("words", "").lower():
                fogbank = await session.observe(FOGBANK)
                count, asker = len(fogbank.root.related("contents")), event.payload["speaker"]
                await session.act(f"say {asker}, I count {count} in the fog, east of here.")
            elif event.kind == "citizen.departed":
                await session.act("look")  # the room forgets whoever stops acting


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:7777"))
