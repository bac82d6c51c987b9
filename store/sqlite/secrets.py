"""Knowing a secret again in a later log, without keeping it.

Only a short keyed hash of it is stored. The key is a file of its own, so a copy of the database confirms no guess.
"""

import asyncio
import hashlib
import json
import os
import re
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from functools import partial

from store.files.folder import StateFolder, write_private
from store.records.masking import as_json, mask_event
from store.sqlite import rescue, scrub
from store.sqlite.database import Database
from store.sqlite.events import Reading
from store.text.redact import recognise_in_files
from store.text.redact.known import KnownSecrets, is_distinct

_HASHES = "hashes of secrets"
_NOT_ERASED = "hashes of secrets that may be stored"  # because they were read before anything gave them away
_MOST_HASHES = 20_000
_HASH_BYTES = 6
# A hash is compared with each word of a text. Where a word ends depends on which signs the secret has.
_WORDS = (
    re.compile(r"""[^\s"'`\\]{6,256}"""),
    re.compile(r"[\w!@#$%^&*+.-]{6,256}"),
    re.compile(r"[\w!#$%^*-]{6,256}"),
    re.compile(r"""(?<=["'`])[^"'`\\\n]{6,128}(?=\\?["'`])"""),
)


class SecretMemory:
    """Masks each secret in all that is read, whichever log gave it away, and whether before or after."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._key_file = StateFolder(db.path.parent).secrets_key
        self._key = b""
        self._secrets: dict[int, str] = {}  # by hash: those that have been met since this was made

    async def masked(self, readings: Sequence[Reading], others: Iterable[str] = ()) -> list[Reading]:
        """Learn the readings' secrets and the `others`, and return the readings without any that is known."""
        found = {secret for reading in readings for secret in reading.secrets}
        hashes = await self._learn(set(filter(is_distinct, found.union(others))))
        if not hashes:
            return list(readings)
        return await asyncio.to_thread(self._masked, readings, hashes)

    async def erase_from_store(self) -> None:
        """Mask the secrets that were learnt last in what had been stored before."""
        if not (hashes := set(await self._stored(_NOT_ERASED))):
            return
        met = KnownSecrets(self._secrets[known] for known in hashes if known in self._secrets)
        try:
            await asyncio.to_thread(
                scrub.erase, self._db.path, lambda text: met.found_in(text) | self._recognised(text, hashes)
            )
        except (OSError, sqlite3.Error) as error:
            raise rescue.problem_of(self._db.path, error) from error
        async with self._db.transaction():
            await self._db.remember(_NOT_ERASED, sorted(set(await self._stored(_NOT_ERASED)) - hashes))

    async def mask_in_files(self) -> None:
        """Have the secrets that are known by now masked in all that this process shows or commits of a file."""
        if hashes := set(await self._stored(_HASHES)):
            self._key = self._key or self._read_key()  # while it is there: a dry run's folder is soon gone
        recognise_in_files(partial(self._words_with, hashes) if hashes else None)

    async def _learn(self, secrets: set[str]) -> set[int]:
        """Store the hashes of these secrets, and return all that are stored."""
        async with self._db.transaction():  # which also lets only one process make the key
            stored = await self._stored(_HASHES)
            self._secrets |= {self._hash(secret): secret for secret in secrets}
            if new := sorted(self._secrets.keys() - set(stored)):
                stored = [*stored, *new][-_MOST_HASHES:]
                await self._db.remember(_HASHES, stored)
                await self._db.remember(_NOT_ERASED, [*await self._stored(_NOT_ERASED), *new])
        return set(stored)

    async def _stored(self, name: str) -> list[int]:
        return await self._db.recall(name, list[int]) or []

    def _masked(self, readings: Sequence[Reading], hashes: set[int]) -> list[Reading]:
        for reading in readings:
            if hashes <= self._secrets.keys():  # as in a first analysis
                break
            texts = [f"{event.text}\n{event.target}\n{event.arguments}" for event in reading.new_events]
            self._secrets |= {self._hash(secret): secret for secret in self._recognised("\n".join(texts), hashes)}
        known = KnownSecrets(self._secrets.values())
        masked = []
        for reading in readings:
            for event in reading.new_events:
                mask_event(event, known)
            cursor = reading.cursor  # it holds the calls that have no result yet
            if known.found_in(cursor):
                cursor = as_json(scrub.mask_record(json.loads(cursor), known.mask))
            masked.append(reading._replace(cursor=cursor))
        return masked

    def _recognised(self, text: str, hashes: Collection[int]) -> set[str]:
        """The words of `text` that have one of these hashes, apart from the secrets that have been met."""
        wanted = set(hashes) - self._secrets.keys()
        return self._words_with(wanted, text) if wanted else set()

    def _words_with(self, hashes: set[int], text: str) -> set[str]:
        text = text.replace("\\n", "\n")
        words = {word for pattern in _WORDS for word in pattern.findall(text)}
        words |= {word.removeprefix("-p").strip(".,;:?()*") for word in words}
        return {word for word in words if self._hash(word) in hashes}

    def _hash(self, secret: str) -> int:
        self._key = self._key or self._read_key()
        digest = hashlib.blake2b(secret.encode(errors="replace"), key=self._key, digest_size=_HASH_BYTES).digest()
        return int.from_bytes(digest)

    def _read_key(self) -> bytes:
        """The key, or a new one. With that, a secret is known again once a log gives it away again."""
        try:
            key = self._key_file.read_bytes()[: hashlib.blake2b.MAX_KEY_SIZE]
        except OSError:
            key = b""
        if not key:
            key = os.urandom(32)
            write_private(self._key_file, key)
        return key
