"""A room's settings in words: what each is called, which apply, and what a typed value means."""

from client.play import packs
from client.play.answers import folded, spellings, yes_or_no
from client.play.model import Model
from shared.protocol import Command, Configure, Refusal, SettingRow, State, Watch
from shared.sentences import ENGLISH

# For a lesson on a pack, which has no length of its own to go by.
LESSON_ROUNDS = 10


def title(option: SettingRow, model: Model) -> str:
    return model.t.get(f"setting.{option.name}.title", option.title)


def help_for(option: SettingRow, model: Model) -> str:
    return model.t.get(f"setting.{option.name}.help", option.help)


def current(option: SettingRow, model: Model) -> bool | int | str:
    return getattr(model.state.settings, option.name, option.default)


def value(option: SettingRow, model: Model) -> str:
    """The present value, in a form that `/set` takes."""
    now, t = current(option, model), model.t
    if option.name == "pack" and model.state.own_words:
        return t("value.own_list") if now == option.default else t("value.own_list_in", pack=pack_title(model))
    if isinstance(now, bool):
        return t("value.on") if now else t("value.off")
    return t.get(f"setting.{option.name}.{now}") or choices(option, model).get(str(now), str(now))


def choices(option: SettingRow, model: Model) -> dict[str, str]:
    """Each value with its name, in the order to offer them. Packs and languages go by their own names."""
    t, info = model.t, model.info
    if isinstance(option.default, bool):
        return {"on": t("value.on"), "off": t("value.off")}
    if option.name == "pack" and info.packs:
        return {pack.name: packs.title(pack, t) for _, group in packs.pack_groups(info.packs, t) for pack in group}
    named = {each: t.get(f"setting.{option.name}.{each}", each) for each in option.choices}
    return named | ({row.code: row.title for row in info.languages} if option.name.endswith("language") else {})


def typed_name(option: SettingRow, model: Model) -> str:
    """What to type after `/set`. In English that is the protocol's name, which the flags and the manual use too."""
    return option.name if model.t.locale == ENGLISH else title(option, model)


def typed_value(option: SettingRow, value_: object, model: Model) -> str:
    text = str(value_)
    return text if model.t.locale == ENGLISH else choices(option, model).get(text, text)


def typed_line(name: str, value_: object, model: Model) -> str:
    option = named(name, model)
    words = (typed_name(option, model), typed_value(option, value_, model)) if option else (name, str(value_))
    return " ".join((f"/{model.t('command.set')}", *words))


def word_refusal(refusal: Refusal, model: Model) -> str:
    """The server names a setting and its choices as the protocol does, which is not what every player types."""
    t, option = model.t, named(str(refusal.params.get("name")), model)
    if not (option and refusal.key.startswith("refused.setting_") and t.has(refusal.key)):
        return t.word(refusal)
    allowed = ", ".join(typed_value(option, each, model) for each in choices(option, model))
    return t(refusal.key, **refusal.params | {"name": typed_name(option, model), "choices": allowed})


def applies(option: SettingRow, model: Model) -> bool:
    """A setting that depends on one that does not apply does not apply either."""
    rows = {row.name: row for row in model.info.settings}
    facts = {name: current(row, model) for name, row in rows.items()} | {"own_words": bool(model.state.own_words)}

    def holds(name: str, asked_by: tuple[str, ...] = ()) -> bool:
        when = rows[name].when if name in rows and name not in asked_by else {}  # a strange server's may be a circle
        return not when or any(facts.get(other) in when[other] and holds(other, (*asked_by, name)) for other in when)

    return holds(option.name) and not (option.needs_company and model.is_solo)


def named(name: str, model: Model) -> SettingRow | None:
    return next((option for option in model.info.settings if option.name == name), None)


def parse(text: str, model: Model) -> tuple[SettingRow, object] | None:
    """`NAME VALUE`, each as the protocol has it or in the player's words. The server judges the value."""
    words = folded(text).replace("=", " ").split()
    for split in range(len(words) - 1, 0, -1):
        name = _spaced(" ".join(words[:split]))
        for option in model.info.settings:
            if name in (_spaced(option.name), _spaced(folded(title(option, model)))):
                return option, _parse_value(option, " ".join(words[split:]), model)
    return None


def _spaced(name: str) -> str:
    return name.replace("_", " ").replace("-", " ")


def _parse_value(option: SettingRow, text: str, model: Model) -> object:
    t, text = model.t, folded(text)
    is_on, is_off = text in ("true", *spellings("value.on", t)), text in ("false", *spellings("value.off", t))
    if isinstance(option.default, bool):
        answer = is_on if is_on or is_off else yes_or_no(text, t, short=False)
        return text if answer is None else answer
    if isinstance(option.default, int):
        is_zero = is_off or text in spellings("setting.length.0", t)
        return int(text) if text.isdecimal() and len(text) < 10 else 0 if is_zero else text
    forms = {each: (each, folded(name)) for each, name in choices(option, model).items()}
    found = [each for each in forms if text in forms[each]]
    found = found or [each for each in forms if any(form.startswith(text) for form in forms[each])]
    return found[0] if len(found) == 1 else text


def change(name: str, to: object, model: Model) -> list[Command]:
    """Choosing a lesson fills in what a lesson usually wants."""
    if (name, to) != ("lesson", True):
        return [Configure({name: to})]
    filled = model.info.lesson | {"lesson": True} | lesson_rounds(model.state.own_words or LESSON_ROUNDS, model)
    return [Configure(filled), *([Watch(on=True)] if model.me.role == "player" else [])]


def lesson_rounds(words: int, model: Model) -> dict[str, int]:
    """A match as long as the list, as far as a match goes."""
    option = named("rounds", model)
    return {"rounds": min(words, option.max)} if option and option.max else {}


def changes(before: State, model: Model) -> list[str]:
    t, state, lines = model.t, model.state, []
    for option in model.info.settings:
        if getattr(before.settings, option.name, None) != getattr(state.settings, option.name, None):
            lines.append(t("changed.to", setting=title(option, model), value=value(option, model)))
    if before.has_password != state.has_password:
        lines.append(
            t("changed.to", setting=t("summary.password"), value=t("value.on" if state.has_password else "value.off"))
        )
    lines += (
        t("changed.words", name=event.name or model.name(event.player))
        for event in state.events
        if "words" in (event.changes or {})
    )
    return lines


def pack_title(model: Model) -> str:
    name = model.state.settings.pack
    return next((packs.title(pack, model.t) for pack in model.info.packs if pack.name == name), name.capitalize())


def letters(model: Model) -> str:
    """Whose letters are in force, where the pack does not say it already."""
    state, option = model.state, named("language", model)
    if not (option and applies(option, model) and (language := choices(option, model).get(state.language))):
        return ""
    return model.t("summary.letters", language=language)


def summary(model: Model) -> list[str]:
    """The rules in a few words each: the main ones, and any that are not as usual."""
    t, state, rules = model.t, model.state, model.state.settings
    is_race = not model.play.has_turns
    clock = "word_seconds" if is_race else "turn_seconds"
    source = t("summary.own_list", count=state.own_words) if state.own_words else pack_title(model)
    facts = (
        rules.lesson and t("setting.lesson.title"),
        is_race and t("summary.race"),
        model.play.has_teams and t("summary.teams", count=rules.teams),
        t("summary.setter") if rules.mode == "setter" else source,
        state.language != t.locale and letters(model),
        rules.mode == "evil" and t("summary.evil"),
        rules.rounds > 1 and t("summary.match", count=rules.rounds),
        rules.length > 0 and t("summary.length", count=rules.length),
        t.get(f"summary.difficulty.{rules.difficulty}"),
        t("summary.lives", count=rules.lives),
        t(f"summary.{clock}", seconds=seconds) if (seconds := getattr(rules, clock)) else t("summary.no_clock"),
        not is_race and rules.keep_turn and t("summary.keep_turn"),
        not is_race and rules.solving == "turn" and t("summary.solve_on_turn"),
        rules.hints and rules.hint_at == "start" and t("summary.hint_first"),
        rules.strict and t("setting.strict.title"),
        state.has_password and t("summary.password"),
        rules.locked and t("summary.locked"),
    )
    return [fact for fact in facts if fact]
