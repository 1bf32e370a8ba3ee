"""Kill the server at random moments under load, and audit every move: python -m benchmarks.faults"""

import argparse
import asyncio
import random
import sys
import tempfile

from storydec.lesson import Lessons
from tests.crowd import Crowd, new_class
from tests.serving import Server


async def main(server, options):
    lessons, chance = Lessons(server.db), random.Random(options.seed)
    classes = [new_class(lessons, seed=number) for number in range(options.classes)]
    async with Crowd(lessons, classes, [server.url]) as crowd:
        for _ in range(options.kills):
            await crowd.play_a_while(chance.randint(1, 200))
            await asyncio.sleep(chance.uniform(0, 0.02))
            server.kill()
            await asyncio.to_thread(server.start)
        await crowd.finish()
    return crowd.audit()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--classes", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, Server(home) as server:
        audit = asyncio.run(main(server, options))
    print(f"kills: {options.kills}", *(f"{name}: {count}" for name, count in audit.items()), sep=", ")
    sys.exit(bool(audit["lost"] or audit["doubled"] or audit["unfinished"]))
