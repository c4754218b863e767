"""The screens around a game: a question, a choice, a page to read."""

from collections.abc import Mapping, Sequence

from client.play.answers import is_quit
from client.ui.replies import chosen_key
from client.ui.styled import (
    Line,
    Page,
    beside,
    blank,
    centred,
    fit,
    in_the_middle,
    line_width,
    prose,
    width,
    wrap,
    wrap_all,
)
from client.ui.terminal import Quit
from client.ui.tui import panels, pixels, scenes, tiles
from client.ui.tui.display import Display
from client.ui.tui.entry import Entry
from client.ui.tui.panels import KeyHint
from client.ui.tui.reader import STEPS, Reader

_WIDEST = 60
_LONGEST_CHOICE = 30
_FEWEST_OPTIONS = 2  # that stay in sight, however much is said above them
_LOGO = [tiles.Tile(letter, "filled", f"player-{number}") for number, letter in enumerate("HANGMAN", 1)]


async def ask(display: Display, question: str, default: str, secret: bool, has_way_back: bool) -> str:
    """With a way back, Esc on an empty line raises Quit. Tab shows a secret, as it does a setter's word."""
    t, entry, is_masked = display.terminal.t, Entry(), secret

    def draw(columns: int, rows: int) -> list[Line]:
        wide, high = panels.inside(columns, rows - 1, _WIDEST)
        usual: list[Line] = [[("muted", t("ask.enter_means", default=default))]] if default else []
        lines = [*wrap_all([[("strong", question)], *usual], wide), *blank(high > 8)][: max(high - 1, 0)]
        lines.append([("accent strong", "> "), *entry.draw(wide - 2, is_masked)])
        peek = [(t("key.tab"), t("command.peek") if is_masked else t("key.hide"))] if secret else []
        hints = [(t("key.enter"), t("key.confirm")), _way_out(display, has_way_back), *peek]
        return [*panels.panel(t("app.title"), lines, wide, columns, rows - 1), panels.key_row(hints, columns)]

    async def type_() -> None:
        nonlocal entry, is_masked
        while (key := await display.key()).name != "enter":
            if key.name == "tab":
                is_masked = secret and not is_masked
            elif key.name != "escape":
                entry.press(key)
            elif entry.text or not has_way_back:
                entry = Entry()
            else:
                raise Quit

    await display.show(draw, type_())
    return entry.text


class Choice:
    """Typing a key only moves to its line, so that it takes the same keys as in plain mode."""

    def __init__(self, display: Display, title: str, options: Mapping[str, str], intro: Sequence[Line]) -> None:
        self._display, self._title, self._options, self._intro = display, title, options, intro
        self._keys = list(options)
        self._place, self._typed = 0, ""

    async def make(self, is_main_menu: bool, has_way_back: bool) -> str:
        t = self._display.terminal.t

        def draw(columns: int, rows: int) -> list[Line]:
            body = (self.draw_main_menu if is_main_menu else self.draw_list)(columns, rows - 1)
            hints = [("↑↓", t("key.choose")), (t("key.enter"), t("key.confirm")), _way_out(self._display, has_way_back)]
            typed = [(self._typed, "")] if self._typed else []
            return [*body, panels.key_row(typed + hints, columns)]

        await self._display.show(draw, self._take_keys(has_way_back))
        return self._keys[self._place]

    async def _take_keys(self, has_way_back: bool) -> None:
        options = self._options
        while True:
            key, typed = await self._display.key(), self._typed
            if key.name in STEPS:
                self._place, typed = (self._place + STEPS[key.name]) % len(options), ""
            elif key.name == "enter":
                if is_quit(typed, self._display.terminal.t):
                    raise Quit
                if not typed or chosen_key(typed, options):
                    return
                typed = ""
            elif key.name == "escape":
                if has_way_back and not typed:
                    raise Quit
                typed = ""
            elif key.name == "backspace":
                typed = typed[:-1]
            elif key.name == "char" and key.text.isprintable():
                # A second digit replaces the first, unless together they are a key too.
                is_new_choice = typed in options and key.text.isdigit() and typed + key.text not in options
                typed = key.text if is_new_choice else (typed + key.text)[:_LONGEST_CHOICE]
            if typed != self._typed and (chosen := chosen_key(typed, options)):
                self._place = self._keys.index(chosen)
            self._typed = typed

    def _lines(self, columns: int, rows: int) -> tuple[list[Line], str]:
        """Those that fit, and arrows towards the rest."""
        key_width, rows_of = max(map(width, self._keys)), []
        for place, (key, label) in enumerate(self._options.items()):
            head: Line = [("accent strong", f" {'▶' if place == self._place else ' '} {key:>{key_width}}  ")]
            lines = beside([head], line_width(head), wrap([("", label)], columns - line_width(head)))
            if place == self._place:
                lines = [panels.highlighted(fit(line, columns)) for line in lines]
            rows_of.append([fit(line, columns) for line in lines])
        lines = [line for each in rows_of for line in each]
        return panels.scrolled(lines, sum(map(len, rows_of[: self._place])), rows)

    def _needed_width(self) -> int:
        return max(width(key) + width(label) + 7 for key, label in self._options.items())

    def draw_list(self, columns: int, rows: int) -> list[Line]:
        # So that the path of a saved file is not broken.
        longest_word = max(
            (width(word) for line in self._intro for _, text in line for word in text.split()), default=0
        )
        wide, high = panels.inside(columns, rows, max(self._needed_width(), width(self._title) + 4, longest_word, 40))
        above = wrap_all(self._intro, wide) + blank(bool(self._intro) and high > 10)
        above = above[: max(high - _FEWEST_OPTIONS, 0)]
        lines, more = self._lines(wide, high - len(above))
        return panels.panel(self._title, above + lines, wide, columns, rows, more)

    def draw_main_menu(self, columns: int, rows: int) -> list[Line]:
        terminal, intro = self._display.terminal, prose(self._intro, columns)
        spare = rows - len(self._options) - len(intro) - 2
        sizes = [size for size in (tiles.HUGE, tiles.LARGE, tiles.BOX) if size.rows <= spare]
        if not (size := next(tiles.fitting(terminal, _LOGO, sizes, columns - 2), None)):
            return self.draw_list(columns, rows)
        wide = min(self._needed_width(), columns - 2)
        lines, _ = self._lines(wide, rows - size.rows - len(intro) - 2)
        scale = 2 if spare >= size.rows + 8 and columns >= wide + 48 else 1
        if pixels.has_pixels(terminal) and columns >= wide + 28:
            picture, high = pixels.draw(terminal, scenes.freed(scale), "accent"), max(len(lines), 7 * scale)
            sides = in_the_middle(picture, high), in_the_middle(lines, high)
            lines = [fit(line, 24 * scale + wide) for line in beside(sides[0], 24 * scale, sides[1])]
        logo = tiles.draw(terminal, _LOGO, size, columns - 2)
        gap = blank(1 + (spare > size.rows + 8))
        return in_the_middle([*centred(logo, columns), *gap, *intro, *gap, *centred(lines, columns)], rows)


async def show(display: Display, page: Page) -> None:
    reader = Reader(display.terminal, page)

    def draw(columns: int, rows: int) -> list[Line]:
        return [*reader.draw(columns, rows - 1), panels.key_row(reader.keys(), columns)]

    async def scroll() -> None:
        while (key := await display.key()).name not in ("enter", "escape") and key.text != "q":
            if key.name in STEPS:
                reader.scroll(key.name)

    await display.show(draw, scroll())


def _way_out(display: Display, has_way_back: bool) -> KeyHint:
    t = display.terminal.t
    return (t("key.escape"), t("key.back")) if has_way_back else (t("key.interrupt"), t("command.quit"))
