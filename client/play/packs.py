"""Keeps choosing among many packs easy."""

from collections.abc import Sequence

from client.play.answers import folded
from shared.protocol import PackRow
from shared.sentences import Catalogue


def title(pack: PackRow, t: Catalogue) -> str:
    """A topic's is translated. A language keeps its own name for itself."""
    return t.get(f"pack.{pack.name}", pack.title)


def pack_groups(packs: Sequence[PackRow], t: Catalogue) -> list[tuple[str, list[PackRow]]]:
    """Headings with their packs. The player's own language leads, and so does its group."""
    ordered = sorted(packs, key=lambda pack: (pack.language != t.locale, folded(title(pack, t))))
    groups = [
        (t("packs.topics"), [pack for pack in ordered if pack.kind == "topic"]),
        (t("packs.languages"), [pack for pack in ordered if pack.kind != "topic"]),
    ]
    return sorted((group for group in groups if group[1]), key=lambda group: group[1][0].language != t.locale)
