"""Browser profiles that are wiped and used again.

Half the cost of a visit is the compiling of Python's interpreter. A profile that has made one visit
keeps that code, for as long as its process lives and a page there holds the module.
"""

from collections import defaultdict
from urllib.parse import urlsplit

ONE_PROCESS_A_PROFILE = "--process-per-site"
BLANK = '<!doctype html><link rel="icon" href="data:,">'
HOLD = "async (path) => { window.held = await WebAssembly.compileStreaming(fetch(path)); }"


class Profiles:
    def __init__(self, browser, site_url, dist):
        self.browser, self.site_url = browser, site_url
        self.interpreter = str(next(dist.glob("pyodide-*/*.wasm")).relative_to(dist))
        self.idle, self.lent = defaultdict(list), []

    def lend(self, permissions=(), **options):
        """A context with these options and nothing stored. Its first page is not the borrower's."""
        idle = self.idle[repr(sorted(options.items()))]
        context = idle.pop() if idle else self.new(options)
        origin = "http://" + urlsplit(self.site_url).netloc
        session = context.new_cdp_session(context.pages[0])
        session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        session.detach()
        context.clear_permissions()
        if permissions:
            context.grant_permissions(permissions)
        self.lent.append((context, idle))
        return context

    def new(self, options):
        context = self.browser.new_context(service_workers="block", **options)
        holder = context.new_page()
        holder.route("**/holder", lambda route: route.fulfill(body=BLANK, content_type="text/html"))
        holder.goto(self.site_url + "holder")
        holder.evaluate(HOLD, self.site_url + self.interpreter)
        return context

    def take_back(self):
        for context, idle in self.lent:
            for page in context.pages[1:]:
                page.close()
            idle.append(context)
        self.lent.clear()
