"""simcord's preview page, made fit for a phone and for a server in which things happen by themselves.

The preview has no hooks for this, so its private names are used. That is why simcord is pinned exactly.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import simcord

_REFRESHES_KEPT = 200
_ADDITIONS = {
    # Otherwise a long description widens the composer, and pushes Send off the screen.
    "/preview.css": """
.channel-composer { grid-template-columns: minmax(0, 1fr); }
.channel-message.is-linked { background: rgb(88 101 242 / 20%); }
""",
    # A link to a message has Discord's address, but the message is on this page. And as in Discord, the view
    # follows the answer to one's own command or press.
    "/app.js": """
for (const kind of ["click", "auxclick"]) document.addEventListener(kind, (event) => {
  const link = event.target.closest?.('a[href^="https://discord.com/"]');
  if (!link) return;
  event.preventDefault();
  document.querySelector(".is-linked")?.classList.remove("is-linked");
  const message = document.querySelector(`.channel-message[data-message-id="${link.href.split("/").pop()}"]`);
  message?.classList.add("is-linked");
  message?.scrollIntoView({ block: "end" });
}, true);

const newest = () => [...document.querySelectorAll(".channel-message")].pop();
for (const kind of ["click", "keydown"]) document.addEventListener(kind, (event) => {
  const isSending = event.target.closest?.(kind === "click" ? ".send-message" : ".channel-composer");
  if (kind === "keydown" ? !(isSending && event.key === "Enter") : event.target.closest?.("a")) return;
  const before = newest()?.dataset.messageId, until = Date.now() + 5000;
  const watching = setInterval(() => {
    const last = newest();
    const isOwn = last?.dataset.messageId !== before && (isSending || last.innerText.includes("Only you can see"));
    if (isOwn) document.getElementById("new-messages").click();
    if (isOwn || Date.now() > until) clearInterval(watching);
  }, 200);
}, true);
""",
}


class Page:
    def __init__(self, preview: "simcord.Preview") -> None:
        self.preview = preview
        self._turn = asyncio.Lock()
        self._changed_by_refresh: dict[tuple[str, int], set[str]] = {}
        """By the tab, and the revision that it showed before."""
        inner: Any = preview
        self._serve, inner._server._static = inner._server._static, self._static
        self._act, inner._action = inner._action, self._action

    async def _static(self, request: Any) -> Any:
        response = await self._serve(request)
        if request.path in _ADDITIONS:
            response.text += _ADDITIONS[request.path]
        return response

    async def _action(self, tab: str, body: Any) -> Any:
        """simcord refuses a tap during another operation, and one on a page that has since been refreshed at all."""
        async with self._turn:
            revision = body.get("published_revision") if isinstance(body, dict) else None
            if isinstance(revision, int):
                target = str(body.get("target_id"))
                while target not in self._changed_by_refresh.get((tab, revision), {target}):
                    revision += 1
                body = {**body, "published_revision": revision}
            return await self._act(tab, body)

    def _messages(self) -> dict[str, str]:
        stored = self.preview.env.backend.messages[self.preview.channel.id]
        return {str(number): repr(message.components) for number, message in stored.items()}

    @asynccontextmanager
    async def between_taps(self) -> AsyncIterator[None]:
        """Taps wait meanwhile. Afterwards the page shows whatever has changed."""
        async with self._turn:
            before = self._messages()
            yield
            self.preview.capture_time = self.preview.env.now()  # what countdowns are measured from
            if changed := {number for number, _parts in self._messages().items() ^ before.items()}:
                for tab in self.preview._pages.values():
                    self._changed_by_refresh[tab.id, tab.revision] = changed
                for old in list(self._changed_by_refresh)[:-_REFRESHES_KEPT]:
                    del self._changed_by_refresh[old]
                await self.preview.refresh()
