"""Run flux on a Spark cluster: plan, land each batch, build each bucket, publish.

Every worker needs the flux binary, the shared folder at the same path, and the
keys in its own environment. Exits as flux does: 3 if some input was rejected.
"""

import argparse
import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from pyspark.sql import SparkSession

USAGE, REJECTED, FINDING = 2, 3, 4


class Result(NamedTuple):
    code: int
    stdout: str
    stderr: str


def step(command: list[str]) -> Result:
    """Run one step. Raising makes Spark try again, so only do it when that may help."""
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, USAGE, REJECTED, FINDING):
        raise RuntimeError(f"{' '.join(command)} ended with {done.returncode}:\n{done.stderr}")
    return Result(done.returncode, done.stdout, done.stderr)


def spread(spark: SparkSession, commands: list[list[str]], at_once: int) -> list[Result]:
    if not commands:
        return []
    return spark.sparkContext.parallelize(commands, min(at_once, len(commands))).map(step).collect()


def settle(results: list[Result]) -> int:
    """Show what the steps said, and stop before publishing unless it was only rejects."""
    for result in results:
        sys.stderr.write(result.stderr)
    codes = {result.code for result in results}
    for code in (USAGE, FINDING):
        if code in codes:
            sys.exit(code)
    return max(codes, default=0)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the shared folder")
    parser.add_argument("sources", nargs="*", help="default: the configured sources")
    parser.add_argument("--buckets", type=int, default=1, help="shares into which the meters are split")
    parser.add_argument("--batch-size", type=int, default=500, help="archives in a batch")
    parser.add_argument("--connections", type=int, default=4, help="batches that land at once")
    parser.add_argument("--flux", default="flux", help="the binary, as the workers find it")
    parser.add_argument("--config", type=Path, help="flux.yaml, at the same path on every worker")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    folder = args.folder.resolve()
    shard = [args.flux, *(["--config", str(args.config.resolve())] if args.config else []), "shard"]

    sizes = ["--buckets", str(args.buckets), "--batch-size", str(args.batch_size)]
    planned = step([*shard, "plan", str(folder), *args.sources, *sizes])
    settle([planned._replace(stderr="")] if planned.code in (0, REJECTED) else [planned])
    plan = json.loads(planned.stdout)
    run = [str(folder), plan["run"]]

    spark = SparkSession.builder.appName("flux").getOrCreate()
    landings = [[*shard, "land", *run, batch, *args.sources] for batch in plan["pending"]]
    code = settle([planned, *spread(spark, landings, args.connections)])
    built = spread(spark, [[*shard, "build", *run, str(bucket)] for bucket in range(args.buckets)], args.buckets)
    settle(built)
    spark.stop()

    rows: Counter[str] = Counter()
    for result in built:
        rows.update({table["name"]: table["rows"] for table in json.loads(result.stdout)["tables"]})
    manifest = {"run": plan["run"], "folder": f"runs/{plan['run']}", "buckets": args.buckets, "rows": rows}
    aside = folder / f".part-manifest-{os.getpid()}"
    aside.write_text(json.dumps(manifest, indent=2) + "\n")
    aside.replace(folder / "manifest.json")
    print(f"Published run {plan['run']}: {rows.total():,} rows in {len(rows)} tables.")
    return code


if __name__ == "__main__":
    sys.exit(main())
