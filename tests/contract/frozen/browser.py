"""The GM's pages of a running server, used as a browser uses them."""

import json
import re
from html.parser import HTMLParser
from http.cookiejar import CookieJar
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.support.services import PATIENCE, eventually


class _Inputs(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values = {}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        fields = dict(attrs)
        is_posted = fields.get("type") not in ("radio", "checkbox") or "checked" in fields
        if tag == "input" and is_posted and fields.get("name") and fields.get("value"):
            self.values[fields["name"]] = fields["value"]


class Page(NamedTuple):
    """`path` is where any redirects led."""

    path: str
    content: bytes

    @property
    def text(self):
        return self.content.decode()

    @property
    def json(self):
        return json.loads(self.content)

    @property
    def inputs(self):
        return _Inputs(self.text).values

    def find(self, pattern):
        """Each match once, in the page's order."""
        return list(dict.fromkeys(re.findall(pattern, self.text)))


class Browser:
    """Keeps its cookies, and raises on any status that is an error."""

    def __init__(self, url):
        self.url = url
        self._cookies = CookieJar()
        self._open = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies)).open

    def request(self, method, path, body=None, kind="application/x-www-form-urlencoded"):
        token = next((cookie.value for cookie in self._cookies if "csrf" in cookie.name), "")
        request = Request(self.url + path, body, {"X-CSRFToken": token, "Content-Type": kind}, method=method)
        with self._open(request, timeout=PATIENCE) as response:
            return Page(urlsplit(response.url).path, response.read())

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, **fields):
        return self.request("POST", path, urlencode(fields).encode())

    def submit(self, path, **changes):
        """Fill in a page's form, which must be accepted and lead elsewhere."""
        page = self.post(path, **self.get(path).inputs | changes)
        assert page.path != path, page.text
        return page

    def announce(self, path, files):
        """Begin an upload on an import page, and return its address."""
        listing = json.dumps([[name, len(content)] for name, content in files.items()])
        return self.request("POST", path, listing.encode(), "application/json").json["address"]

    def upload(self, path, files):
        address = self.announce(path, files)
        self.request("PUT", f"{address}?at=0", b"".join(files.values()), "application/octet-stream")
        return address

    def finished(self, transfer):
        """The page of an upload or an export, once its job has succeeded."""

        def ended():
            report = self.get(f"{transfer}?progress").json
            return report["status"] not in ("waiting", "running") and report

        report = eventually(ended, "a job to end")
        assert report["status"] == "done", report
        return self.get(transfer)

    def confirm(self, transfer):
        self.finished(transfer)
        self.post(transfer, action="import")

    def imported(self, transfer):
        page = self.finished(transfer)
        assert "<h1>Imported</h1>" in page.text, page.text
        return page

    def simulated(self, simulation):
        """The numbers of the runs that a simulation's page offers, once it is over."""
        eventually(lambda: not self.get(f"{simulation}progress/").content, "a simulation to end")
        return sorted(map(int, self.get(simulation).find(r"/runs/(\d+)/")))
