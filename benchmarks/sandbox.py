"""What the sandbox costs: the commands benchmark, in-process and with `--sandbox-all` by turns.

python -m benchmarks.sandbox [--rounds N] [--seconds S]
"""

import argparse
from statistics import median

from benchmarks.commands import measure

TARGET_RATIO = 4


def microseconds(seconds: float, *options: str) -> float:
    result, _ = measure(200, seconds, "sqlite", *options)
    if result["errors"]:
        raise SystemExit(result["first_errors"])
    return result["server_cpu_ms_per_command"][0] * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=8)
    args, ratios = parser.parse_args(), []
    for _ in range(args.rounds):
        inside, walled = microseconds(args.seconds), microseconds(args.seconds, "--sandbox-all")
        ratios.append(walled / inside)
        print(f"{inside:.0f} µs in-process, {walled:.0f} µs sandboxed: {ratios[-1]:.2f} times")
    print(f"median {median(ratios):.2f} times (target {TARGET_RATIO})")
    raise SystemExit(median(ratios) > TARGET_RATIO)


if __name__ == "__main__":
    main()
