/** Which of the catalogue's sentences fit a state and its events. */

import { dayAndMonthOf } from "../base/dates.js";
import { catalogueLocale, hasSentence, joinFacts, t } from "../base/sentences.js";
import { isAlone, nameOf, outcomeOf, ownBoard } from "../base/state.js";
import { teamName } from "../base/teams.js";

/** @import { Board, GameEvent, Player, Round, State } from "../base/messages.js" */

// What Intl is sure to accept.
const LANGUAGE_CODE = /^[a-z]{2,3}(-[A-Z][a-z]{3})?(-[A-Z]{2})?$/;

/** @param {State} state @param {Board} board */
export const boardName = (state, board) =>
  state.round?.play === "teams" ? teamName(board.id) : nameOf(state, board.players[0]);
/** A capital as that language writes it, unless it would be two letters, like ß's. @param {string} letter @param {string} language */
export function capitalOf(letter, language) {
  const capital = LANGUAGE_CODE.test(language) ? letter.toLocaleUpperCase(language) : letter.toUpperCase();
  return capital.length === letter.length ? capital : letter;
}

/** What is happening now. @param {State} state @param {Player} me */
export function headline(state, me) {
  if (state.paused) return t("status.paused");
  if (state.daily?.share) return ending(state);
  if (state.challenge?.done && !state.challenge.practice && state.challenge.total > 1) {
    const { words } = state.challenge;
    return t("run.found", { part: words.filter(({ found }) => found).length, whole: words.length });
  }
  switch (state.phase) {
    case "lobby":
      return me.can.includes("start") ? t("status.ready") : t("status.lobby", { name: nameOf(state, state.host) });
    case "choosing":
      return state.chooser === me.id
        ? t("status.you_choose")
        : t("status.choosing", { name: nameOf(state, state.chooser) });
    case "guessing":
      return whoGuesses(state, me);
    case "reveal":
    case "voting":
      return ending(state);
    default:
      return me.can.includes("guess") ? t("status.your_turn") : t("status.unknown");
  }
}

/** @param {State} state @param {Player} me */
function whoGuesses(state, me) {
  const own = ownBoard(state);
  if (own?.outcome) return ending(state);
  if (state.boards.length && !own) return t("status.race_on");
  if (!state.turn) return t("status.no_guesser");
  if (state.turn.player !== me.id) return t("status.turn_of", { name: nameOf(state, state.turn.player) });
  return state.round?.play === "race" ? t("status.race") : t("status.your_turn");
}

/** @param {State["podium"][number]} place */
const sideOf = ({ team, name }) => (team ? teamName(team) : name);

/** @param {State} state */
function ending(state) {
  const sides = new Set(state.podium.map(sideOf));
  const winners = new Set(state.podium.filter(({ place, medal }) => place === 1 && medal).map(sideOf));
  // Under a podium, a place in the last word would be taken for a place in the match.
  if (sides.size > 1 && winners.size)
    return winners.size > 1 ? t("status.match_shared") : t("status.match_won", { name: [...winners][0] });
  const place = ownBoard(state)?.place;
  if (place && !state.challenge) return t("status.found_place", { place });
  const outcome = outcomeOf(state);
  const finders = state.boards.filter((board) => board.place).length;
  if (state.board === null && finders) return t("status.found_by", { part: finders, whole: state.boards.length });
  if (outcome === "won") return t("status.won");
  if (outcome !== "lost") return t("status.over");
  return state.round?.outcome ? t("status.lost") : t("status.no_lives");
}

/** The lines under the headline. Each stays for as long as it holds. @param {State} state @param {Player} me */
export function details(state, me) {
  const { phase, round } = state;
  const mine = state.podium.find(({ player }) => player === me.id);
  return [
    state.paused && (state.held ? t("status.held") : t("status.idle")),
    me.why && hasSentence(me.why) && !(state.paused && me.why === "why.found") && t(me.why),
    phase === "lobby" && round?.word && t("status.last_word", { word: round.word }),
    mine && !mine.medal && t("podium.your_place", { place: mine.place, count: mine.score }),
    state.challenge?.mine && t("run.trial"),
    state.challenge?.done && state.challenge.practice && t("run.practised"),
    phase === "voting" && !isAlone(state) && t("waiting.phase.voting"),
  ].flatMap((line) => line || []);
}

/** What changes with everyone's moves, and so is shown but not spoken. @param {State} state @param {Player} me */
export function waiting({ turn, players }, me) {
  const line = players.filter((player) => player.in_line && player.team === me.team).map((player) => player.id);
  const [mine, movers] = [me.id, turn?.player ?? ""].map((id) => line.indexOf(id));
  if (mine >= 0 && movers >= 0 && mine !== movers) {
    return t("status.turns_before", { count: (mine - movers + line.length) % line.length });
  }
  const [yes, no] = [true, false].map((vote) => players.filter((player) => player.vote === vote).length);
  return yes + no ? t("vote.count", { yes, no }) : "";
}

/** The facts under a name in the list of players. @param {State} state @param {Player} player @param {Player} me */
export function tags(state, player, me) {
  const facts = [
    player.id === me.id && t("tag.you"),
    player.id === state.host && !isAlone(state) && t("tag.host"),
    hasSentence(`tag.bot.${player.level}`) && t(`tag.bot.${player.level}`),
    player.role === "watcher" && t("tag.watching"),
    player.out && t("tag.out"),
    !player.connected && t("tag.offline"),
    player.vote !== null && (player.vote ? t("tag.voted_yes") : t("tag.voted_no")),
  ];
  return joinFacts(facts);
}

/** Who reads what this player writes in the chat. @param {State} state @param {Player} me */
export function audience(state, me) {
  if (state.phase !== "guessing") return t("chat.to_all");
  if (state.round?.play === "teams") {
    return ownBoard(state) || (me.team && state.round.setter === me.id) ? t("chat.to_team") : t("chat.to_watchers");
  }
  return ownBoard(state)?.outcome ? t("chat.to_finished") : t("chat.to_all");
}

/** @typedef {(name: string) => string} Titles */

/** @param {State} state @param {Titles} packTitle */
function source({ settings, own_words }, packTitle) {
  if (settings.mode === "setter") return t("summary.setter");
  return own_words ? t("summary.own_list", { count: own_words }) : packTitle(String(settings.pack));
}

/** @param {State} state @param {Player} me @param {Titles} packTitle */
export function progress(state, me, packTitle) {
  const { settings, phase, round, daily } = state;
  if (state.challenge) return progressInRun(state.challenge);
  if (phase === "lobby") return me.team ? t("teams.yours", { team: teamName(me.team) }) : "";
  const setter = phase !== "choosing" && round?.setter;
  const mates = state.players.filter(({ id, team }) => team === me.team && id !== me.id).map(({ name }) => name);
  const facts = [
    daily && t("daily.of", { date: dayAndMonthOf(daily.date) }),
    state.match_rounds > 1 && t("room.word_of", { number: state.match_round, total: state.match_rounds }),
    setter && t("room.set_by", { name: nameOf(state, setter) }),
    me.team && [teamName(me.team), mates.join(", ")].filter(Boolean).join(": "),
    !setter && !state.own_words && source(state, packTitle),
    settings.mode === "evil" && t("room.evil"),
  ];
  return joinFacts(facts);
}

/** @param {NonNullable<State["challenge"]>} challenge */
function progressInRun({ title, sender, number, total, practice }) {
  const facts = [
    total > 1 && t("room.word_of", { number, total }),
    (practice || !sender) && t("run.practice"),
    title,
    sender && t("run.from", { name: sender }),
  ];
  return joinFacts(facts);
}

/** The label of the button that sends `start`. @param {State} state */
export function startLabel({ paused, challenge }) {
  if (challenge) return challenge.done ? t("run.practise") : t("host.next_word");
  return paused ? t("host.resume") : t("room.start");
}

/** The server's notes, but for those that tell an older client about a challenge. @param {State} state */
export const notesOf = ({ notes }) => notes.filter(({ key }) => !key?.startsWith("note.run_"));

/** What people in the lobby are in for. @param {State} state @param {Player} me @param {Titles} packTitle */
export function summary(state, me, packTitle) {
  const { settings } = state;
  const isRace = settings.play === "race";
  const seconds = isRace ? settings.word_seconds : settings.turn_seconds;
  const hasOwnWords = state.own_words > 0 || settings.mode === "setter";
  return [
    settings.lesson && t("setting.lesson.title"),
    isRace && t("summary.race"),
    settings.play === "teams" && t("summary.teams", { count: settings.teams }),
    source(state, packTitle),
    hasOwnWords && letters(state.language, me),
    settings.mode === "evil" && t("summary.evil"),
    Number(settings.rounds) > 1 && t("summary.match", { count: settings.rounds }),
    settings.length && t("summary.length", { count: settings.length }),
    hasSentence(`summary.difficulty.${settings.difficulty}`) && t(`summary.difficulty.${settings.difficulty}`),
    t("summary.lives", { count: settings.lives }),
    !seconds && t("summary.no_clock"),
    seconds && (isRace ? t("summary.word_seconds", { seconds }) : t("summary.turn_seconds", { seconds })),
    !isRace && settings.keep_turn && t("summary.keep_turn"),
    !isRace && settings.solving === "turn" && t("summary.solve_on_turn"),
    settings.hints && settings.hint_at === "start" && t("summary.hint_first"),
    settings.strict && t("setting.strict.title"),
    settings.speak && t("setting.speak.title"),
    state.has_password && t("summary.password"),
    !settings.listed && t("summary.unlisted"),
    settings.locked && t("summary.locked"),
  ].flatMap((fact) => fact || []);
}

/** Whose letters are in force. @param {string} code @param {Player} me */
function letters(code, me) {
  if (!LANGUAGE_CODE.test(code) || code === "und") return "";
  const language = new Intl.DisplayNames(catalogueLocale(), { type: "language" }).of(code);
  return me.can.includes("configure")
    ? t("summary.letters_to_change", { language })
    : t("summary.letters", { language });
}

/** The board, for a screen reader. @param {Round} round @param {string} language */
export function spokenWord(round, language) {
  if (round.word) return t("board.was", { word: round.word });
  const name = (/** @type {string | null} */ cell) =>
    cell === " " ? t("board.space") : cell ? capitalOf(cell, language) : t("board.blank");
  return t("board.spelled", { count: round.cells.length, cells: round.cells.map(name).join(", ") });
}

/** A sentence, or nothing for an event that the catalogue does not know. @param {GameEvent} event @param {string} language @param {Titles} packTitle */
export function eventText(event, language, packTitle) {
  const params = { ...event, letter: capitalOf(event.letter ?? "", language) };
  if (event.changes)
    return Object.entries(event.changes)
      .flatMap((made) => change(event.name ?? "", ...made, packTitle))
      .join(" ");
  return event.sentence && hasSentence(event.sentence) ? t(event.sentence, params) : "";
}

/** @param {string} name who made it @param {string} what @param {unknown} to @param {Titles} packTitle */
function change(name, what, to, packTitle) {
  if (what === "words") return t("changed.words", { name });
  if (what === "password") return t("changed.password", { name });
  if (!hasSentence(`setting.${what}.title`)) return [];
  const setting = t(`setting.${what}.title`);
  if (typeof to === "boolean") return to ? t("changed.on", { name, setting }) : t("changed.off", { name, setting });
  if (what === "pack") return t("changed.setting", { name, setting, value: packTitle(String(to)) });
  const choice = `${what}.${to}`;
  return t("changed.setting", {
    name,
    setting,
    value: hasSentence(`setting.${choice}`) ? t(`setting.${choice}`) : String(to),
  });
}
