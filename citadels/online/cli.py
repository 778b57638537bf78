"""`citadels host`, `join` and `serve`, from a shell or from the program's own prompt."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from typing import TYPE_CHECKING, Any

from citadels.common.command_line import option, own_command
from citadels.common.errors import InputError
from citadels.common.exits import complain
from citadels.common.files.documents import SUBCOMMAND_OF
from citadels.common.files.reading import read_text, user_path
from citadels.common.lines import line
from citadels.common.record.journal import UNNAMED, Journal
from citadels.common.terminal.prompt import Prompt, on_terminal
from citadels.common.terminal.screen import Screen
from citadels.common.terminal.shell import HostedTable, Shell, open_prompt
from citadels.common.text import listed, safe, visible_key
from citadels.online import protocol
from citadels.online.client.commands import RoomCommands, Sequel, show_link
from citadels.online.client.connection import Connection, Remark, open_table
from citadels.online.client.guest import Guest
from citadels.online.client.joined import joined_tables
from citadels.online.client.seats import KeptSeat, forget_seat, hosted_folder, keep_seat, kept_seats
from citadels.online.links import (
    Link,
    fresh_token,
    is_loopback,
    read_link,
    read_public_url,
    read_server,
    server_at,
)
from citadels.online.options import (
    KEY_VARIABLE,
    USUAL_PORT,
    host_options,
    join_options,
    serve_options,
    setup_of,
)
from citadels.online.protocol import VERSION, GameName, Opening, RefusalError

if TYPE_CHECKING:
    from citadels.online.own_table import OwnTable
    from citadels.online.rooms.games import ServerFiles


def host(arguments: list[str], game: GameName = "citadels") -> int:
    """Run `citadels host`."""
    options = host_options(game, arguments, None)
    with closing(open_prompt(plain=options.plain)) as prompt:
        _host(game, options, prompt)
    return 0


def join(arguments: list[str]) -> int:
    """Run `citadels join`."""
    options = join_options(arguments, at_a_prompt=False)
    with closing(open_prompt(plain=options.plain)) as prompt:
        _join(options, prompt)
    return 0


def from_a_prompt(
    game: GameName, words: Sequence[str], lasting: argparse.Namespace, prompt: Prompt
) -> None:
    """Follow a line that starts with `host` or `join`, until the person quits."""
    if words[0] == "host":
        _host(game, host_options(game, words[1:], lasting), prompt)
    else:
        _join(join_options(words[1:], at_a_prompt=True), prompt)


def tables(game: GameName, seconds: float) -> list[HostedTable]:
    """List the hosted games that someone here can go back to, the latest first."""
    found = joined_tables(game, seconds)
    if any(hosted_folder().glob("table-*.sqlite3")):
        from citadels.online.own_table import own_tables

        found += own_tables(game)
    return sorted(found, key=lambda table: -table.time)


def serve(arguments: list[str]) -> int:
    """Run `citadels serve`, until a signal stops it."""
    from citadels.online import own_table
    from citadels.online.rooms.lobby import make_lobby
    from citadels.online.rooms.store import ServerStore
    from citadels.online.server import running
    from citadels.online.server.page.owner import Tickets

    options = serve_options(arguments)
    url = options.url and read_public_url(options.url)
    files = _files_of(options)
    bind, port = options.bind or running.LOOPBACK, options.port
    with ExitStack() as stack:
        store = stack.enter_context(closing(ServerStore(hosted_folder() / "server.sqlite3")))
        listener = stack.enter_context(running.listen(bind, USUAL_PORT if port is None else port))
        bound, port = listener.getsockname()[:2]
        here, key = server_at(running.hosts_of(listener)[0], port), None
        if url or not is_loopback(bound):
            with store.transaction():
                store.note("key", key := store.setting("key", str) or fresh_token())
        lobby = make_lobby(store, files, url or here, complain, standing=True)
        moved = own_table.move_finished_tables(store, files, only_here=key is None)
        running.spare_the_collector()
        tickets = Tickets(key)
        server = running.Server(lobby, listener, key, behind_a_proxy=bool(url), tickets=tickets)
        stack.enter_context(server)
        lines = [f"Serving at {here}/", *[f"Its address for others is {url}/"] * bool(url)]
        lines += [f"Its key, which opens tables, is {key}"] * bool(key)
        lines += [f"Your own link, which opens your record, is {tickets.link(url or here)}"]
        lines += [f"Results wait at {Link(url or here, code)}, which was hosted." for code in moved]
        command = own_command("host", *option("--server", url or here))
        print(*lines, f"To open a table: {command}", "Ctrl-C stops it.", sep="\n", flush=True)
        if not options.no_browser:
            _open_in_a_browser(tickets.link(here, once=True))  # Other users can see a command line.
        server.wait()
    return 1


def _open_in_a_browser(url: str) -> None:
    import webbrowser

    # Without a screen, it would be a text browser that takes the terminal over.
    has_a_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ)
    if on_terminal() and has_a_screen:
        webbrowser.open(url)


def _files_of(options: argparse.Namespace) -> "ServerFiles":
    """Load and check the files that a command line names."""
    from citadels.catalog.new_game import RulesBuilder
    from citadels.online.rooms.games import ServerFiles
    from citadels.players.user_bots import is_user_bot, load_user_bot

    named = (name.strip() for name in (options.bots or "").split(","))
    files = ServerFiles(
        folder=os.getcwd(),
        plugins=tuple(str(user_path(file)) for file in options.plugin),
        cards=options.cards and str(user_path(options.cards)),
        bots=tuple(dict.fromkeys(filter(is_user_bot, named))),
    )
    files.load_plugins()
    for bot in files.bots:
        load_user_bot(bot)
    for warning in RulesBuilder(cards=files.cards).warnings if files.cards else ():
        complain(f"Warning: {warning}")
    return files


def _host(game: GameName, options: argparse.Namespace, prompt: Prompt) -> None:
    save = None if options.load is None else read_text(options.load)
    name = _name(options.name, game, prompt) if save is None else options.name
    opening = Opening(protocol=VERSION, game=game, name=name, setup=setup_of(options), save=save)
    if options.server is None:
        shell, sequel = _host_here(opening, options, prompt)
    else:
        link = _open_on(read_server(options.server), opening, options.key, prompt)
        shell = _shell_of(game, prompt, options)
        if options.load is not None:
            shell.note_played_elsewhere(options.load)
        with closing(_connect(link)) as connection:
            show_link(shell, str(connection.link))
            sequel = _visit(shell, connection, link.secret)
    _go_on(shell, sequel)


def _host_here(
    opening: Opening, options: argparse.Namespace, prompt: Prompt
) -> tuple[Shell[Any, Any], Sequel | None]:
    from citadels.online import own_table

    tell: list[Callable[[str], None]] = [complain]
    files, place = _files_of(options), own_table.Place(options.bind, options.port)

    def report(text: str) -> None:
        tell[-1](text)

    if options.resume:
        served = own_table.latest_table(opening.game, options.table, files, place, report)
    else:
        served = own_table.new_table(opening, options.load or "", files, place, report)
    with served as table, closing(_connect(table.own_link)) as connection:
        shell = _shell_of(opening.game, prompt, options)
        if prompt.terminal:  # The server's thread must not write over the line being typed.
            tell.append(lambda text: connection.notify(Remark(text)))
        show_link(shell, str(table.links[0]))
        shell.screen.say(*[line(text, hang=0) for text in _reach_of(table.links)])
        try:
            return shell, _visit(shell, connection, table.own_link.secret, owns_the_server=True)
        except RefusalError as refusal:
            if refusal.reason != "moved":
                raise
        tell.append(complain)
        shell.take_the_prompt()
        return shell, _serve_without_a_seat(shell, table)


def _serve_without_a_seat(shell: Shell[Any, Any], table: "OwnTable") -> Sequel | None:
    """Keep the table open for everyone, when its host has taken their seat to another screen."""
    shell.screen.say(line("Your seat is open elsewhere. The table runs here, so leave this open."))
    try:
        connection = _connect(table.own_link._replace(secret=""))
    except RefusalError:  # It is locked, or has all the onlookers that it may.
        table.wait()
        return None
    with closing(connection):
        return _visit(shell, connection, "", owns_the_server=True)


def _reach_of(links: Sequence[Link]) -> list[str]:
    if is_loopback(links[0].host):
        return ["Only this machine can reach the table."]
    others = [f"If that link fails, try {listed(map(str, links[1:4]), 'or')}"] * (len(links) > 1)
    return ["The table listens on the local network, for anyone who has that link.", *others]


def _open_on(server: str, opening: Opening, key: str, prompt: Prompt) -> Link:
    while True:
        try:
            opened = open_table(server, opening, key)
        except RefusalError as refusal:
            if refusal.reason != "key":
                raise
            key = prompt.read_secret(f"{refusal} Key: ").strip()
            if not key:
                raise InputError(f"{refusal} Give it with --key, or in {KEY_VARIABLE}.") from None
        else:
            return read_link(str(Link(server, opened.code, opened.secret or "")))


def _join(options: argparse.Namespace, prompt: Prompt) -> None:
    link = read_link(options.link)
    if options.watch or link.secret:
        connection = _connect(link := link._replace(secret="") if options.watch else link)
    else:
        connection, link = _sit_down(link, options.name, options.ask, prompt)
    with closing(connection):
        shell = _shell_of(connection.welcome.game, prompt, argparse.Namespace())
        sequel = _visit(shell, connection, link.secret)
    _go_on(shell, sequel)


def _sit_down(link: Link, name: str, ask: int | None, prompt: Prompt) -> tuple[Connection, Link]:
    """Retake the seat that was taken from here, unless by another name; or take or ask for one."""
    kept = kept_seats(link.code)
    for seat in [each for each in kept if not name or visible_key(each.name) == visible_key(name)]:
        try:
            return _connect(own := link._replace(secret=seat.secret)), own
        except RefusalError as refusal:
            if refusal.reason != "secret":
                raise
            forget_seat(link.code, seat.secret)
            if seat.server and prompt.terminal:
                raise InputError(
                    "Your seat there has been freed, or given back to you on another device. "
                    "To take or ask for one, join again."
                ) from None
            name = name or seat.name
    # The secret is on disk first, so that no crash can leave a seat that no one can retake.
    name = safe(name[:100]) if ask else _name(name, "citadels", prompt)
    secret = fresh_token()
    asks = ask is not None or (prompt.terminal and not kept_seats(link.code))
    keep_seat(link.code, KeptSeat(name, secret))
    said: dict[str, Any] = {"protocol": VERSION, "code": link.code, "receipts": True}
    greeting = (
        protocol.Claim(**said, name=name, secret=secret, seat=ask - 1 if ask else None)
        if asks
        else protocol.Join(**said, name=name, secret=secret)
    )
    try:
        return Connection(link, greeting), link._replace(secret=secret)
    except RefusalError as refusal:
        if refusal.reason not in protocol.PASSING_REASONS:
            forget_seat(link.code, secret)
        if refusal.reason in ("full", "locked") and kept_seats(link.code):
            raise InputError(f"{refusal} Without --name, you retake the seat you had.") from None
        if refusal.reason == "full" and not asks:
            raise InputError(f"{refusal} To ask, add --ask.") from None
        raise


def _name(given: str, game: str, prompt: Prompt) -> str:
    usual = Journal(game).usual_name() if prompt.terminal and not given else UNNAMED
    return safe(given[:100]) or ("" if usual == UNNAMED else usual)


def _connect(link: Link) -> Connection:
    bare = link._replace(secret="")
    if not link.secret:
        return Connection(bare, protocol.Watch(protocol=VERSION, code=link.code))
    secret = safe(link.secret[:100])
    greeting = protocol.Resume(protocol=VERSION, code=link.code, secret=secret, receipts=True)
    return Connection(bare, greeting)


def _shell_of(game: GameName, prompt: Prompt, given: argparse.Namespace) -> Shell[Any, Any]:
    """Make a game's shell, with no options but those that bear on a guest's own prompt."""
    if game == "catan":
        from citadels.catan.console import options as catan
        from citadels.catan.console.shell import CatanShell
        from citadels.catan.table.hosting import Host

        return CatanShell(Host(catan.read_options(["--auto"] * vars(given).get("auto", 0))), prompt)
    from citadels.console.options import read_options
    from citadels.console.shell import CitadelsShell, open_host

    return CitadelsShell(open_host(read_options([])), prompt)


def _visit(
    shell: Shell[Any, Any], connection: Connection, secret: str, *, owns_the_server: bool = False
) -> Sequel | None:
    """Stay at a table until the person leaves it, and give what they want to do next."""
    guest = Guest(shell, connection, secret, owns_the_server=owns_the_server)
    commands, on_purpose = RoomCommands(guest), False
    try:
        guest.run(commands.obey)
        on_purpose = True
    except EOFError:
        on_purpose = not shell.prompt.terminal or os.isatty(0)  # A closed window reads as an end.
        raise
    finally:
        commands.say_goodbye(on_purpose=on_purpose)
        guest.keep_the_seat(given_up=commands.gave_up_the_seat)
        with suppress(OSError):
            shell.get_up()
            room = guest.room
            seated = room and room.you is not None and not commands.gave_up_the_seat
            unfinished = not (guest.table and guest.table.is_over()) and not connection.ending
            if unfinished and seated and shell.prompt.terminal:
                resume = (*SUBCOMMAND_OF[shell.game], "host", "--continue")
                way_back = resume if owns_the_server else ("join", str(connection.link))
                Screen().say(f"To play on, run: {own_command(*way_back)}")
    return commands.sequel


def _go_on(shell: Shell[Any, Any], sequel: Sequel | None) -> None:
    if sequel is not None:
        shell.leaving = False
        shell.take_the_prompt()
        sequel(shell)
        shell.run()
