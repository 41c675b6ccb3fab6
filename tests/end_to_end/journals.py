"""Reads and forges journals, from the format in docs/resuming.md."""

import ctypes
import gzip
import zlib
from dataclasses import astuple, dataclass, fields

HEADER = "gridmill-journal"
# A journal is compacted once it has doubled and gained this much.
SLACK = 2 << 20


class Hash(ctypes.Structure):
    _fields_ = [("low", ctypes.c_uint64), ("high", ctypes.c_uint64)]


XXH3_128 = ctypes.CDLL("libxxhash.so.0").XXH3_128bits
XXH3_128.restype = Hash
XXH3_128.argtypes = [ctypes.c_char_p, ctypes.c_size_t]


def key_of(data):
    key = XXH3_128(data, len(data))
    return f"{key.high:016x}{key.low:016x}"


def key_join(*keys):
    halves = (int(key[at : at + 16], 16) for key in keys for at in (0, 16))
    return key_of(b"".join(half.to_bytes(8, "little") for half in halves))


@dataclass
class Record:
    kind: str
    subject: str
    revision: str
    seed: int
    round: int
    step: int
    job: int
    microseconds: int
    score: int
    bound: int
    payload: str

    @classmethod
    def parse(cls, line):
        words = line.split(" ", len(fields(cls)))[1:]
        return cls(*(field.type(word) for field, word in zip(fields(cls), words)))

    def line(self):
        text = " ".join(map(str, astuple(self)))
        return f"{XXH3_128(text.encode(), len(text)).low & 0xFFFFFFFF:08x} {text}"


def whole_members(data):
    """Their texts. A live run may be in the middle of writing one more."""
    while data:
        stream = zlib.decompressobj(16 + zlib.MAX_WBITS)
        text = stream.decompress(data)
        if stream.eof:
            yield text
        data = stream.unused_data


def read(path):
    """The last header line, and every record."""
    lines = b"".join(whole_members(path.read_bytes())).decode().splitlines()
    header = [line for line in lines if line.startswith(HEADER)][-1]
    return header, [Record.parse(line) for line in lines if not line.startswith(HEADER)]


def states(path):
    return [record for record in read(path)[1] if record.kind == "state"]


def member(header, records, level=6):
    lines = [header, *(record.line() for record in records)]
    return gzip.compress("".join(line + "\n" for line in lines).encode(), level)


def bloat(path):
    """Repeats the journal's records, unpacked, until it is due for compaction."""
    again = member(*read(path), level=0)
    path.write_bytes(path.read_bytes() + again * (SLACK // len(again) + 4))


def fill_to_the_brim(path, header):
    """Writes a journal without records, which the first few will make due for compaction."""
    empty = member(header, [], level=0)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(empty * (SLACK // len(empty)))
