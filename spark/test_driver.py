"""The driver on a real standalone cluster, against a single `flux run`.

Needs pyspark, Java 17 and Go: python spark/test_driver.py
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
import urllib.request
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

import pyspark
from pyspark.sql import SparkSession

PROJECT = Path(__file__).resolve().parent.parent
SPARK = Path(pyspark.__file__).parent / "bin"
LOOPBACK = "127.0.0.1"

# Stands for flux on the workers, and dies with it in the middle of the first
# `land` and of the first `build`.
KILLER = """#!/bin/sh
if [ "$2" != plan ] && mkdir "{work}/killed-$2" 2>/dev/null; then
    "{work}/flux" "$@" &
    sleep 0.7
    kill -9 $! $$
fi
exec "{work}/flux" "$@"
"""


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def reading(day: str, published: str, wh: int) -> tuple[str, str]:
    """An R64 document that gives one meter's index, and its file name."""
    dial = {"idClasseTemporelle": "BASE", "valeur": [{"d": f"{day} 00:00:00", "v": wh, "iv": 0}]}
    calendar = {"idCalendrier": "DI000001", "libelleGrille": "Distributeur", "classeTemporelle": [dial]}
    quantity = {"grandeurMetier": "CONS", "grandeurPhysique": "EA", "unite": "Wh", "calendrier": [calendar]}
    measure = {"idPrm": "99999999999999", "contexte": [{"typeReleve": "AQ", "grandeur": [quantity]}]}
    document = {"header": {"codeFlux": "R64"}, "mesures": [measure]}
    return f"ENEDIS_R64_P_INDEX_M9_00001_{published}.json", json.dumps(document)


class DriverTest(unittest.TestCase):
    def setUp(self) -> None:
        stack = ExitStack()
        self.addCleanup(stack.close)
        self.work = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.flux = str(self.work / "flux")
        subprocess.run(["go", "build", "-o", self.flux, "."], cwd=PROJECT, check=True)
        subprocess.run([self.flux, "demo", "demo", "--quiet"], cwd=self.work, check=True)
        self.drop = self.work / "demo" / "drop"

        lines = (self.work / "demo" / ".env").read_text().splitlines()
        keys = dict(line.split("=", 1) for line in lines if line.startswith("AES__"))
        os.environ.update(keys, SPARK_LOCAL_IP=LOOPBACK, SPARK_HOME=str(SPARK.parent), PYSPARK_PYTHON=sys.executable)
        self.master = self.start_cluster(stack)

    def start_cluster(self, stack: ExitStack) -> str:
        def start(role: str, *arguments: str) -> None:
            name = f"org.apache.spark.deploy.{role.lower()}.{role}"
            command = [str(SPARK / "spark-class"), name, "--host", LOOPBACK, *arguments]
            environment = os.environ | {"SPARK_MASTER_OPTS": "-Dspark.master.rest.enabled=false"}
            process = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.terminate)

        port, status = free_port(), free_port()
        master = f"spark://{LOOPBACK}:{port}"
        start("Master", "--port", str(port), "--webui-port", str(status))
        for worker in "ab":
            room = ["--cores", "1", "--memory", "1g", "--work-dir", str(self.work / worker)]
            start("Worker", *room, "--webui-port", str(free_port()), master)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(240):
            time.sleep(0.5)
            try:
                with direct.open(f"http://{LOOPBACK}:{status}/json/") as reply:
                    if json.load(reply)["aliveworkers"] == 2:
                        return master
            except (OSError, ValueError):
                continue
        self.fail("the two workers did not join the master")

    def drive(self, buckets: int, flux: str) -> Path:
        shared = self.work / "shared"
        submit = [str(SPARK / "spark-submit"), "--master", self.master, "--conf", "spark.ui.enabled=false"]
        options = ["--buckets", str(buckets), "--batch-size", "150", "--flux", flux]
        command = [*submit, str(PROJECT / "spark" / "driver.py"), str(shared), str(self.drop), *options]
        done = subprocess.run(command, cwd=self.work, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr[-5000:])
        manifest = json.loads((shared / "manifest.json").read_text())
        self.assertEqual(manifest["buckets"], buckets)
        return shared / str(manifest["folder"])

    def test_same_rows_as_a_single_run(self) -> None:
        name, text = reading("2025-01-01", "20250102060000", 100_000)
        (self.drop / name).write_text(text)
        self.drive(1, self.flux)

        # In later batches: a correction, and an archive again under an earlier name.
        name, text = reading("2025-01-01", "20250105060000", 90_000)
        (self.drop / name).write_text(text)
        again = max(self.drop.rglob("*_R151_*.zip"))
        shutil.copy(again, again.with_name(again.name[:-18] + "20240101000000.zip"))

        killer = self.work / "killer"
        killer.write_text(KILLER.format(work=self.work))
        killer.chmod(0o755)
        runs = {2: self.drive(2, str(killer)), 1: self.drive(1, self.flux), 7: self.drive(7, self.flux)}
        self.assertTrue((self.work / "killed-land").exists() and (self.work / "killed-build").exists())

        single = [self.flux, "--db", str(self.work / "single.duckdb"), "--quiet"]
        subprocess.run([*single, "run", str(self.drop)], cwd=self.work, check=True)
        unseen = {"spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false"}
        spark = SparkSession.builder.master(self.master).config(map=dict(unseen)).getOrCreate()
        self.addCleanup(spark.stop)
        spark.sparkContext.setLogLevel("ERROR")

        def rows(path: Path) -> Counter[str]:
            """Each row as JSON, without the time of landing, which no two runs share."""
            frame = spark.read.parquet(str(path)).drop("bucket", "landed_at")
            return Counter(row[0] for row in frame.selectExpr("to_json(struct(*))").collect())

        tables = sorted(path.name for path in runs[1].iterdir() if path.is_dir())
        self.assertGreater(len(tables), 20)
        for table in tables:
            exported = self.work / f"{table}.parquet"
            subprocess.run([*single, "export", table, "-o", str(exported)], cwd=self.work, check=True)
            expected = rows(exported)
            for buckets, folder in runs.items():
                with self.subTest(table=table, buckets=buckets):
                    actual = rows(folder / table)
                    self.assertEqual((list(expected - actual)[:3], list(actual - expected)[:3]), ([], []))

        readings = spark.read.parquet(str(runs[7] / "flux_r64"))
        self.assertEqual([row.index_base_kwh for row in readings.where("pdl = '99999999999999'").collect()], [90])
        self.assertGreater(readings.select("bucket").distinct().count(), 4)


if __name__ == "__main__":
    unittest.main(warnings="ignore")  # PySpark leaves its sockets to the garbage collector
