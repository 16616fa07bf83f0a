"""`kozyr archive`, run over and over while the tables play. It is killed at its work."""

import asyncio
import sys
from collections import Counter
from functools import partial

from tests.torture.rig import DATABASE

OLDER_THAN = "3s"  # so that late retries and resumed watches meet archived matches
REST_SECONDS = 8


class Archiver:
    def __init__(self, rig):
        self.counts = Counter()
        self.findings = []
        self._rig = rig
        self._process = None

    async def run(self):
        while True:
            await self.once()
            await asyncio.sleep(REST_SECONDS)

    async def once(self):
        """It may fail for a database that is away, but not find damage or crash."""
        rig = self._rig
        self._process = process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "kozyr.cli", "archive", "--older-than", OLDER_THAN),
            *("--data-dir", rig.data_dir, "--database-url", rig.primary.url(DATABASE)),
            *("--archive-url", rig.data_dir / "archive"),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            said = (await process.communicate())[0].decode()
        finally:
            if process.returncode is None:
                process.kill()
        self.counts["runs of the archiver"] += 1
        self.counts["  killed"] += process.returncode < 0
        if any(words in said for words in ("Traceback", "damaged", "missing")):
            self.findings.append(said[-1000:])
        return process.returncode

    async def kill_at_work(self, dice):
        """Within moments of its writing a file, when the rows are about to go."""
        before = self._files()
        while self._files() <= before:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        await asyncio.sleep(dice.uniform(0, 0.05))
        if self._process.returncode is None:
            self._process.kill()

    def _files(self):
        return set(self._rig.data_dir.glob("archive/*/*/*.xz"))

    async def finish(self):
        """A last run must leave no row of a finished match, and no file that is not needed."""
        await asyncio.sleep(4)
        if await self.once():
            self.findings.append("its last run failed")
        sql = partial(self._rig.primary.sql, database=DATABASE)
        left = "entries JOIN matches USING (match_id) WHERE tenant = 'default' AND check_at IS NULL"
        if rows := int(sql(f"SELECT count(*) FROM {left}")):
            self.findings.append(f"{rows} rows of matches that are over are left")
        known = {
            self._rig.data_dir / "archive" / name
            for name in sql("SELECT name FROM archive_files").split()
        }
        self.findings += (f"{file.name} is left over or missing" for file in known ^ self._files())
        self.counts["matches archived"] = int(sql("SELECT count(*) FROM archived_matches"))
