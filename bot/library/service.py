"""Saving and finding. Whatever uses an entry takes a copy, so that removing one breaks nothing."""

from bot.analysis.service import check_typed, lane_for, run_search
from bot.attempts.model import tasks
from bot.attempts.service import generate
from bot.core import guilds, texts
from bot.core.application import App
from bot.core.database import Session
from bot.core.errors import Refusal
from bot.core.players import Person
from bot.core.workers import Lane
from bot.library import model, store
from bot.library.model import MAX_ENTRIES, Saved, SavedRule, SavedSet
from solver import games
from solver.core.budget import AllowanceSpent
from solver.core.text import Code, InputError, _, quoted
from solver.games.described import Described


class Drafts(dict[Person, tuple[str, str]]):
    """Each coach's last set that was refused, with its name, so that the form can be opened on it again."""


async def forget_draft(app: App, _db: Session, person: Person) -> None:
    app.memory(Drafts).pop(person, None)


async def everything(app: App, guild_id: int) -> list[Saved]:
    async with app.db.read() as db:
        return await store.everything(db, guild_id)


async def find(app: App, guild_id: int, name: str) -> Saved | None:
    async with app.db.read() as db:
        return await store.find(db, guild_id, name)


async def set_named(app: App, guild_id: int, name: str) -> SavedSet:
    found = await find(app, guild_id, name)
    if not isinstance(found, SavedSet):
        raise Refusal(
            _(
                "This server has no set {name}. /library list shows those that it has, and /library set saves one.",
                name=quoted(name),
            )
        )
    return found


async def _check_room(db: Session, guild_id: int, name: str, kind: type[Saved]) -> Saved | None:
    """Gives what would be replaced."""
    old = await store.find(db, guild_id, name)
    if old and not isinstance(old, kind):
        raise Refusal(
            _("A rule and a set cannot share the name {name}. Choose another.", name=Code(old.name))
        )
    if old is None and await store.count(db, guild_id) >= MAX_ENTRIES:
        raise Refusal(
            _("The library is full: it holds {n} entries. /library remove makes room.", n=MAX_ENTRIES)
        )
    return old


async def to_replace(app: App, guild_id: int, name: str) -> Saved | None:
    """Refuses a set that could not be saved, before it is typed."""
    async with app.db.read() as db:
        return await _check_room(db, guild_id, name, SavedSet)


async def save(app: App, guild_id: int, entry: Saved) -> Saved | None:
    """Gives what it has replaced."""
    async with app.db.transaction() as db:
        old = await _check_room(db, guild_id, entry.name, type(entry))
        await guilds.ensure(db, guild_id)
        await store.save(db, guild_id, entry)
    return old


async def read_rule(app: App, name: str, text: str) -> SavedRule:
    """A rule has to show that positions of it can be set. A description may be only for the judge tools."""
    rule = SavedRule(model.checked_rule_name(name), (await app.workers.in_thread(games.get, text)).key)
    if not isinstance(games.known(rule.game).kind, Described):
        await generate(app, rule.game, 1, 0, [])
    await texts.keep(app, rule.game)
    return rule


async def read_set(app: App, guild_id: int, name: str, text: str) -> SavedSet:
    async with app.db.read() as db:
        rules = {model.key_of(one): game for one, game in (await store.rules_by_name(db, guild_id)).items()}
    found = []
    for line in model.lines_of(text):
        with model.naming(line):
            game, position = await app.workers.in_thread(model.game_and_position, line.text, rules)
            if not position:
                raise InputError(
                    _(
                        "A position has to follow the game, such as {example}.",
                        example=Code(games.known(game).notation.example),
                    )
                )
            await app.workers.in_thread(check_typed, game, position)
            if lane_for(game, position) is Lane.LONG:
                raise AllowanceSpent
            found.append(await run_search(app, game, position, tasks.checked, game, position))
    return SavedSet(name, tuple(found))


async def remove(app: App, guild_id: int, name: str) -> Saved:
    async with app.db.transaction() as db:
        old = await store.find(db, guild_id, name)
        if old is None:
            raise Refusal(_("Nothing is saved as {name}. /library list shows what is.", name=quoted(name)))
        await store.remove(db, guild_id, name)
    return old


async def sets_with(app: App, guild_id: int, game: str) -> list[str]:
    """Their names."""
    sets = [entry for entry in await everything(app, guild_id) if isinstance(entry, SavedSet)]
    return [one.name for one in sets if any(task.game == game for task in one.tasks)]


async def names_of_games(app: App, guild_id: int) -> dict[str, str]:
    async with app.db.read() as db:
        return {game: name for name, game in (await store.rules_by_name(db, guild_id)).items()}
