import asyncio

from hypothesis import given, settings

from everwhile.doors import socket_pushes, socket_session
from everwhile.driver.running import open_world
from everwhile.driver.watchers import Follower, Watch, Watchers
from everwhile.kernel.problems import Problem
from everwhile.kernel.query.observe import observe
from everwhile.kernel.query.plan import parse
from everwhile.kernel.visibility import Viewer
from everwhile.modules.loader import load_world
from tests.workshop import histories, open_workshop, play

OLD = {"field": "test.thing.label", "op": "==", "value": "old"}
BRANCHES = [
    {},
    {"contents": {"where": OLD}},
    {"contents": {"relations": {"contents": {}}}, "in": {}},
]


@settings(max_examples=60)
@given(histories)
def test_a_subscription_that_no_event_touched_has_the_same_answer(history):
    world, players = open_workshop()
    play(world, players, history[:1])
    viewer, watchers, touched = Viewer("bo"), Watchers(world.world.state.store), set()
    watchers.follow(Follower(viewer, False, lambda event: None))
    roots = ["self", "here", *world.world.state.store.nodes]
    queries = [parse({"root": root, "relations": it}) for root in roots for it in BRANCHES]

    def answer(query, topics=None):
        try:
            return observe(world.world, viewer, query, topics)["root"]
        except Problem:
            return None

    watches = {Watch(viewer, touched.add): query for query in queries}
    for who, steps, _ in history[1:]:
        before, head = {}, world.log.head
        for watch, query in watches.items():
            before[watch] = answer(query, topics := set())
            watchers.watch(watch, topics)
        touched.clear()
        play(world, players, [(who, steps, 0)])
        watchers.notify(list(world.log.read(head)))
        for watch in watches.keys() - touched:
            assert before[watch] is None or answer(watches[watch]) == before[watch]


class StalledSocket:
    """Logs in, then takes frames only while `reading` is set."""

    client = None

    def __init__(self):
        self.frames, self.reading = [], asyncio.Event()
        self.reading.set()
        self._login = ['{"type": "login", "actor": "slow", "passphrase": "a passphrase"}']

    async def accept(self):
        pass

    async def receive(self):
        if not self._login:
            await asyncio.Future()
        return {"type": "websocket.receive", "text": self._login.pop()}

    async def send(self, message):
        await self.reading.wait()
        self.frames.append(message["text"])


def test_a_slow_client_is_served_from_the_log(monkeypatch):
    monkeypatch.setattr(socket_pushes, "MAX_QUEUED_EVENTS", 5)

    async def scenario():
        async with open_world(load_world("disremembered"), "memory") as world, asyncio.timeout(20):
            socket, talker = StalledSocket(), socket_session.Caller("talker", "http")
            session = asyncio.create_task(socket_session.SocketSession(world, socket).serve())

            async def say(words):
                await world.run(lambda: world.stage.gate.type(talker, f"say {words}"))

            async def until_sent(text):
                while not any(text in frame for frame in socket.frames):  # noqa: ASYNC110
                    await asyncio.sleep(0.01)

            await until_sent("welcome")
            socket.reading.clear()
            for number in range(30):
                await say(number)
            socket.reading.set()
            await until_sent('"words":"29"')
            assert sum('"words"' in frame for frame in socket.frames) == 30
            session.cancel()

    asyncio.run(scenario())
