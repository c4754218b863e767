"""The game screen never scrolls, and what matters is wholly in view, in any window."""

from tests.browser.scenes import SHOW, messages, scenes

PHONES = [(320, 440), (375, 553), (412, 780), (568, 270)]
WIDE = [(832, 481), (1024, 768), (1920, 1080)]
FOR_PUPILS = [*PHONES, WIDE[0]]
FOR_HOSTS = [PHONES[0], *WIDE]
ABOVE_A_KEYBOARD = [(320, 220), (667, 150)]
# What each part is cut off by, or covered by, if anything. The text of a key is measured too, for the tail of a J.
NOT_IN_VIEW = """(selectors) => selectors.flatMap((selector) => {
  const parts = [...document.querySelectorAll(selector)];
  if (!parts.length) return `${selector} is missing`;
  return parts.flatMap((part) => {
    const box = part.getBoundingClientRect();
    if (!box.width || !box.height) return `${selector} is hidden`;
    if (part.scrollHeight > part.clientHeight + 2 && part.matches("#hint, #keys *")) return `${selector} overflows`;
    if (parseFloat(getComputedStyle(part).fontSize) < 8) return `${selector} is too small to read`;
    for (let frame = part.parentElement; frame !== document.body; frame = frame.parentElement) {
      const style = getComputedStyle(frame);
      if (style.overflow === "visible") continue;
      const edge = frame.getBoundingClientRect();
      const cut = Math.max(edge.top - box.top, box.bottom - edge.bottom, edge.left - box.left, box.right - edge.right);
      if (cut > 1.5 || box.bottom > innerHeight + 1) return `${selector} is cut off by #${frame.id}`;
    }
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return part.contains(top) || top.contains(part) ? [] : `${selector} is under #${top.closest("[id]").id}`;
  }).slice(0, 1);
}).concat(document.documentElement.scrollHeight > innerHeight || document.documentElement.scrollWidth > innerWidth
  ? "the page scrolls" : [])"""
CUT_OFF = """() => {
  for (let timer = setTimeout(() => {}); timer > 0; timer--) clearTimeout(timer);
  setTimeout = lastSocket.send = () => {};
}"""
SWEEP = f"""(looks) => looks.flatMap(([where, sent, button, parts]) => {{
  ({SHOW})(sent);
  document.getElementById(button)?.click();
  const faults = ({NOT_IN_VIEW})(parts);
  if (button) document.body.dispatchEvent(new KeyboardEvent("keydown", {{ key: "Escape", bubbles: true }}));
  return faults.map((fault) => `${{where}} ${{button ?? ""}}: ${{fault}}`);
}})"""


def what_matters(state, is_pupil, size):
    """On a projector that includes everyone's row."""
    on_projector = not is_pupil and size in WIDE and len(state.players) > 3
    if state.phase == "lobby":
        return ["#status", "#start", "#players li", "#invite .code"] if on_projector else ["#status"]
    if state.phase == "choosing":
        return ["#status", "#set-word :is(input, button)"]
    parts = ["#status", "#word b", "#hint", "#show-menu"]
    if state.podium:
        return [*parts, "#podium li", *(["#yes", "#no"] if is_pupil else [])]
    if state.boards:
        parts += ["#boards li" if on_projector else "#boards li:first-child", *(["#boards .mine"] if is_pupil else [])]
    elif len(state.players) > 3:
        parts.append("#players li" if on_projector else "#players .leader bdi")
    if state.phase == "guessing" and (is_pupil or len(state.players) == 3):
        parts += ["#keyboard button", "#lives"]
    return parts


def looks_at(size, views):
    """A name, the messages to show unless they are on show already, a button to press and the parts to look for."""
    for where, state, is_pupil, sent in views:
        if size in (FOR_PUPILS if is_pupil else FOR_HOSTS):
            yield where, sent, None, what_matters(state, is_pupil, size)
        elif size not in ABOVE_A_KEYBOARD:
            continue
        elif is_pupil and state.phase == "guessing":
            leader = "#boards li:first-child" if state.boards else "#players .leader bdi"
            yield where, sent, "show-solve", ["#status", "#word b", "#hint", leader, "#solve > :not(label)"]
            yield where, [], "show-chat", ["#status", "#word b", "#chat > *", "#talk [data-close-sheet]"]
        elif state.phase == "choosing":
            yield where, sent, None, ["#status", "#secret"]


async def test_every_kind_of_play_fits_every_window(visit):
    ann, faults = await visit(), []
    await ann.open_room("Ann")
    views = [
        (f"{scene} for {name}", table.seen_by(name), name != "Teacher", messages(table, name))
        for scene, table, viewers in scenes()
        for name in viewers
    ]
    await ann.page.evaluate(SHOW, views[0][-1])
    await ann.sees("#invite", "http")
    # From here on the server is not asked, and the page does not give up on it.
    await ann.page.evaluate(CUT_OFF)
    for size in PHONES + WIDE + ABOVE_A_KEYBOARD:
        await ann.page.set_viewport_size({"width": size[0], "height": size[1]})
        faults += [f"{size} {fault}" for fault in await ann.page.evaluate(SWEEP, list(looks_at(size, views)))]
    assert faults == [], "\n".join(faults)
