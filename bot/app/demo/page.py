"""simcord's preview page, made fit for a phone and for a server in which things happen by themselves.

The preview has no hooks for this, so its private names are used. That is why simcord is pinned exactly.
Each file in `additions/` is served at the end of simcord's file of that name.
"""

import asyncio
import json
import struct
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast

import simcord
from simcord.preview._action_plans import _component_key, _component_paths

from bot.app.demo import typed_commands
from bot.core.errors import Refusal
from bot.core.language import Voice

_ADDITIONS = {f"/{file.name}": file for file in (Path(__file__).parent / "additions").iterdir()}
_LONGEST_STEP_SECONDS = 600
_PNG_SIZE = struct.Struct(">16xII")

Action = dict[str, Any]
"""What the page sends for a tap, a command or a message."""


def _trust_pictures(preview: Any) -> None:
    """simcord starts a process to check each picture, and a card would jump under the finger when it came."""
    publish = preview._publish

    def publish_with_sizes(tab: Any, **options: Any) -> None:
        publish(tab, **options)
        for asset in tab.assets.values():
            if asset.contentType == "image/png" and asset.available and not asset.validated:
                blob = preview._blobs[asset.digest]
                blob.normalized = blob.data
                asset.width, asset.height = _PNG_SIZE.unpack_from(blob.data)
                asset.mediaKind = "image"
                asset.validated = True

    preview._publish = publish_with_sizes


class DemoPage:
    def __init__(
        self, preview: "simcord.Preview", say: Voice, members: Mapping[str, int], now: Callable[[], float]
    ) -> None:
        """`members` has the id of each name that can follow an @. The simulated clock is kept up with `now`."""
        self._now = now
        self.preview = preview
        self._say = say
        self._members = members
        self._turn = asyncio.Lock()
        self._published = self._contents()
        self._inner = cast(Any, preview)
        self._serve = self._inner._server._static
        self._act = self._inner._action
        self._inner._server._static = self._static
        self._inner._action = self._action
        # Otherwise every tab would open at, and end with, the message that was newest as the demo started.
        self._inner._initial_target = lambda _viewer, _channel_id: None
        _trust_pictures(preview)

    async def _static(self, request: Any) -> Any:
        response = await self._serve(request)
        if request.path == "/app.js":
            response.text += f"\nconst WHOLE_COMMANDS = {json.dumps(self._whole_commands())};"
        if request.path in _ADDITIONS:
            response.text += "\n" + _ADDITIONS[request.path].read_text(encoding="utf-8")
        return response

    def _whole_commands(self) -> list[str]:
        """Those that can be sent with no option."""
        return [
            "/" + command["invocation"]
            for command in self._inner._python.command_catalog["entries"]
            if not any(option["required"] for option in command["options"])
        ]

    async def _action(self, tab_id: str, action: Action) -> Any:
        """simcord refuses a tap during another operation, and one on a page that has since been refreshed."""
        arrived = self._now()
        async with self._turn:
            await self.catch_up(arrived)  # the bot tells a double tap by its time
            tab = self._inner._get_page(tab_id)
            action = {**action, "published_revision": tab.revision}
            if "custom_id" in action:
                action["control_key"] = self._where_now(action["target_id"], action["custom_id"])
            if action.get("kind") == "send_message" and action["content"].lstrip().startswith("/"):
                try:
                    action |= self._as_command(action["content"], tab)
                except Refusal as refusal:
                    return self._refused(tab, action, refusal)
            receipt = await self._act(tab_id, action)
            await self._refresh()  # for the other tabs
            return receipt

    async def catch_up(self, moment: float) -> None:
        """After a long sleep of the computer, it takes several calls."""
        env = self.preview.env
        if (behind := moment - env.now().timestamp()) > 0:
            await env.advance_time(min(behind, _LONGEST_STEP_SECONDS))

    def _where_now(self, message_id: str, custom_id: str) -> str | None:
        """The page names a button by its place, which a redraw may have given to another."""
        message = self._stored().get(int(message_id))
        for index, root in enumerate(message.components if message else ()):
            for path, component in _component_paths(root, str(index)):
                if component.get("custom_id") == custom_id:
                    return _component_key(component, path, int(message_id))
        return None

    def _as_command(self, text: str, tab: Any) -> Action:
        command, options = typed_commands.read(text, tab.command_catalog["entries"], self._members)
        return {
            "kind": "run_command",
            "command_id": command["commandId"],
            "path": command["path"],
            "schema_fingerprint": command["schemaFingerprint"],
            "options": options,
        }

    def _refused(self, tab: Any, action: Action, refusal: Refusal) -> Any:
        receipt = self._inner._reject(
            tab, "validation-failed", request_id=action["request_id"], sequence=action["sequence"]
        )
        return {**receipt, "complaint": self._say.plain(refusal.text)}

    def _stored(self) -> Mapping[int, Any]:
        return self.preview.env.backend.messages[self.preview.channel.id]

    def _contents(self) -> dict[int, str]:
        return {number: repr(message.components) for number, message in self._stored().items()}

    async def _refresh(self) -> None:
        if (contents := self._contents()) != self._published:
            self._published = contents
            await self.preview.refresh()

    @asynccontextmanager
    async def between_taps(self) -> AsyncIterator[None]:
        """Taps wait meanwhile. Afterwards the page shows whatever has changed."""
        async with self._turn:
            yield
            self.preview.capture_time = self.preview.env.now()  # what countdowns are measured from
            await self._refresh()
