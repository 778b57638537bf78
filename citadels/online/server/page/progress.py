"""A long job's answer as one streamed response, which stops the job if the browser leaves.

Each line is JSON: the percentage done, and at last `{"answer": ...}` or a refusal.
"""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from citadels.common import wire
from citadels.common.errors import InputError
from citadels.online.protocol import RefusalError

# It is given the path of a file, for `report_progress`.
Job = Callable[[str], Awaitable[object]]

_SECONDS_A_LINE: Final = 0.5
_KIND: Final = "application/x-ndjson"
_HEADERS: Final = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}  # The latter for nginx.


def with_progress(
    prepare: Callable[[Request], Awaitable[Job]],
) -> Callable[[Request], Awaitable[Response]]:
    """Make an endpoint that runs the job which `prepare` makes of a request."""

    async def endpoint(request: Request) -> Response:
        try:
            return StreamingResponse(_lines(await prepare(request)), 200, _HEADERS, _KIND)
        except InputError as error:
            return Response(_refusal(error), 400, _HEADERS, _KIND)

    return endpoint


def report_progress(job: Callable[[Callable[[float], None]], bytes], path: str) -> bytes:
    """Run a job in a worker, which tells the percentage done by the size of a file."""
    return job(lambda done: os.truncate(path, round(100 * done)))


async def _lines(job: Job) -> AsyncIterator[bytes]:
    with TemporaryDirectory(prefix="citadels-", ignore_cleanup_errors=True) as folder:
        progress = Path(folder, "progress")
        progress.touch()
        work = asyncio.create_task(_last_line(job, progress))
        try:
            while not work.done():
                yield _line(progress.stat().st_size)
                await asyncio.wait([work], timeout=_SECONDS_A_LINE)
            yield work.result()
        finally:
            work.cancel()


async def _last_line(job: Job, progress: Path) -> bytes:
    try:
        return _line({"answer": await job(str(progress))})
    except InputError as error:
        return _refusal(error)


def _refusal(error: InputError) -> bytes:
    reason = error.reason if isinstance(error, RefusalError) else "denied"
    return _line({"reason": reason, "message": error.text})


def _line(value: object) -> bytes:
    return wire.encode(value) + b"\n"
