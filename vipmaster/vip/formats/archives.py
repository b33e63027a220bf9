"""Unpacks zip, gzip and tar archives in memory, never past a limit."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from vipmaster.support.files import MIB
from vipmaster.vip.rom import ProgramError

_ZIP, _GZIP, _TAR, _TAR_MARK_AT = (b"PK\3\4", b"PK\5\6"), b"\x1f\x8b\x08", b"ustar", 257
_MAX_MEMBERS = 1000


class Member(NamedTuple):
    """A file in an archive, not yet unpacked."""

    name: str
    size: int  # as the archive declares it
    open: Callable[[], IO[bytes] | None]

    def read(self) -> bytes:
        check_unpacked_size(self.size)
        try:
            file = self.open()
            data = file.read(MIB + 1) if file else b""
        except ProgramError:
            raise
        except Exception as error:  # The unpackers raise errors of a dozen unrelated types.
            raise _damaged(error) from None
        check_unpacked_size(len(data))
        return data


def is_archive(content: bytes) -> bool:
    return content.startswith((*_ZIP, _GZIP)) or _is_tar(content)


def members_of(content: bytes, name: str) -> list[Member]:
    """The files in the archive called `name`, without the hidden ones that systems add."""
    if content.startswith(_GZIP):
        packed = Member(PurePosixPath(name).stem, 0, partial(_open_gzip, content))
        if not _is_tar(content := packed.read()):
            return [packed]
    try:
        members = list(_tar_members(content) if _is_tar(content) else _zip_members(content))
    except Exception as error:
        raise _damaged(error) from None
    if len(members) > _MAX_MEMBERS:
        raise ProgramError(f"the archive holds over {_MAX_MEMBERS} files; unpack the one to run")
    return [member for member in members if not PurePosixPath(member.name).name.startswith(".")]


def check_unpacked_size(size: int) -> None:
    if size > MIB:
        raise ProgramError("it unpacks to more than the limit of 1 MiB")


def _is_tar(content: bytes) -> bool:
    return content.startswith(_TAR, _TAR_MARK_AT)


def _damaged(error: Exception) -> ProgramError:
    return ProgramError(f"the archive is damaged ({error})")


# The unpackers are imported only for an archive, since they would slow every start.


def _open_gzip(content: bytes) -> IO[bytes]:
    import gzip

    return io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(content)))


def _tar_members(content: bytes) -> Iterator[Member]:
    import tarfile

    archive = tarfile.TarFile(fileobj=io.BytesIO(content))
    for entry in archive:
        if entry.isfile():
            yield Member(entry.name, entry.size, partial(archive.extractfile, entry))


def _zip_members(content: bytes) -> Iterator[Member]:
    import zipfile

    archive = zipfile.ZipFile(io.BytesIO(content))

    def open_entry(entry: zipfile.ZipInfo) -> IO[bytes]:
        if entry.flag_bits & 1:
            raise ProgramError("it needs a password; unpack it first")
        # For the other methods, zipfile puts no bound on what one read may unpack.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ProgramError("it is packed by an unusual method; unpack it first")
        return archive.open(entry)

    for entry in archive.infolist():
        if not entry.is_dir():
            yield Member(entry.filename, entry.file_size, partial(open_entry, entry))
