"""Connections to web services and language models: proxies, certificates, deadlines and Cancel.

A blocking socket cannot be interrupted, and its timeout starts anew with every byte. So requests
run as tasks of one background event loop, where cancelling a task closes its connection.
"""

import asyncio
import os
import ssl
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import wait
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any, TypeVar
from urllib.request import getproxies, proxy_bypass

import anyio
import httpx2
from socksio import SOCKSError

from graphmind.core.support.addresses import is_local
from graphmind.core.support.errors import ServiceUnavailable
from graphmind.core.support.jobs import POLL_SECONDS, current_job

Result = TypeVar("Result")

# httpx2 lets the last three through as they are.
FAILURES = (httpx2.HTTPError, SOCKSError, ssl.SSLError, anyio.EndOfStream)
_PROXY_VARIABLES = "HTTPS_PROXY, HTTP_PROXY and ALL_PROXY"
_starting = threading.Lock()


def client(url: str, **options: Any) -> httpx2.AsyncClient:
    """It keeps no cookies and follows no redirects. This machine is never reached by proxy."""
    local = is_local(url)
    try:
        trusted = httpx2.create_ssl_context(trust_env=url.startswith("https") or not local)
    except OSError:
        raise ServiceUnavailable(
            f"SSL_CERT_FILE names {os.environ.get('SSL_CERT_FILE')}, which cannot be read as "
            "certificates. Set it to a PEM file, or unset it."
        ) from None
    try:
        return httpx2.AsyncClient(
            verify=trusted,
            trust_env=not local,
            cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
            timeout=httpx2.Timeout(None, connect=10),
            **options,
        )
    except (ValueError, httpx2.InvalidURL):  # Its message may hold the proxy's password.
        raise ServiceUnavailable(
            f"The proxy's address cannot be used. In {_PROXY_VARIABLES}, give a host and a port "
            "after http://, https://, socks5:// or socks5h://."
        ) from None


def finish(
    request: Coroutine[Any, Any, Result], seconds: float, turns: Callable[[], int] = lambda: 1
) -> Result:
    """Runs a request. Raises TimeoutError after `seconds` in all, and Cancelled if the job is.

    Where the server takes requests in turn, `turns` says how many share it. Each gets `seconds`.
    """
    with _starting:
        task = asyncio.run_coroutine_threadsafe(request, _loop())
    job, start = current_job(), time.monotonic()
    try:
        while not wait([task], min(seconds, POLL_SECONDS)).done:
            job.check()
            if time.monotonic() - start > seconds * turns():
                raise TimeoutError
        return task.result()
    finally:
        task.cancel()


def broke_off(error: BaseException) -> bool:
    """Whether a connection was made and then lost, which another attempt may mend."""
    lost = (httpx2.ReadError, httpx2.WriteError, httpx2.RemoteProtocolError, httpx2.DecodingError)
    return any(isinstance(cause, lost) for cause in _causes(error))


def obstacle(error: BaseException, url: str) -> str | None:
    """What to do, if a certificate or a proxy may have stopped a request."""
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return (
                f"Its certificate is not trusted ({cause.verify_message.rstrip('.')}). If your "
                "network inspects HTTPS, set SSL_CERT_FILE to a PEM file with its root certificate."
            )
    address, proxies = httpx2.URL(url), getproxies()
    has_proxy = address.scheme in proxies or "all" in proxies
    if has_proxy and not is_local(url) and not proxy_bypass(address.host):
        return (
            "The request went to a proxy. Check that the proxy is up, and its address and login in "
            f"{_PROXY_VARIABLES} or the system's settings."
        )
    return None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="graphmind-network", daemon=True).start()
    return loop
