/** Tells the server of Foundry's tracker and world time, and works out what it missed in an outage. */

/** @import { Writer } from "../link/writer.js" */
/** @import { FoundrySession } from "./session.js" */
import { pairedTable } from "../link/pairing.js";
import { t } from "../ui/text.js";

/** The most that the server passes at once. A longer leap is a change of calendar, not time gone by. */
const YEAR = 366 * 24 * 3600;

/**
 * `world` is the latest world time that has been counted, and `server` the table's time just then. While
 * `behind`, nothing is sent until a GM has chosen whether to catch up.
 * @typedef {{table: string, world: number, server: number, behind: boolean}} Mark
 */

export class Clock {
  #session;
  #writer;

  /**
   * @param {FoundrySession} session
   * @param {Writer} writer
   */
  constructor(session, writer) {
    this.#session = session;
    this.#writer = writer;
    const unlessBehind = (/** @type {() => unknown} */ job) => writer.run(() => (this.#mark.behind ? this.#assess() : job()));
    writer.on("elected", () => writer.run(() => this.#assess()));
    session.client.on("change", ({ table, reset }) => table && !reset && unlessBehind(() => this.#save({})));
    Hooks.on("updateWorldTime", (now, delta) => unlessBehind(() => this.#passTime(now, delta)));
    Hooks.on("deleteCombat", ({ id }) => {
      unlessBehind(() => this.#onServer(id) && writer.send({ type: "combat.end", combat: id }));
    });

    /** The position is read now, so that quick clicks each count. @param {Combat.Implementation} combat */
    const moved = (combat) => {
      const action = this.#position(combat);
      unlessBehind(() => action && writer.send(action));
    };
    Hooks.on("updateCombat", (combat, changes, options) => {
      const isRewind = /** @type {{direction?: number}} */ (options).direction === -1;
      if (("round" in changes || "turn" in changes) && !isRewind) moved(combat);
    });
    // Removing whoever's turn it is hands the turn on, with no update of the combat. The order is redone after this hook.
    Hooks.on("deleteCombatant", ({ id, parent }) => {
      if (parent && this.#onServer(parent.id)?.turn === id) setTimeout(moved, 0, parent);
    });
  }

  /** A line for each thing that Foundry did and the server has not heard of, while a GM has to choose. */
  get missed() {
    const isAsked = this.#session.client.status === "online" && this.#session.copy.isGm && this.#mark.behind;
    return isAsked ? this.#gaps().map(({ line }) => line) : [];
  }

  /**
   * Run what was missed, or only take up from where Foundry now stands.
   * @param {{skip: boolean}} choice
   */
  async catchUp({ skip }) {
    const world = Math.max(this.#mark.world, game.time.worldTime);
    for (const { action } of this.#gaps()) {
      if (skip && action.type === "time.pass") continue;
      if (!(await this.#writer.send(skip && action.type === "combat.track" ? { ...action, skip } : action))) return;
    }
    await this.#save({ world, behind: false });
  }

  /** @returns {Mark} */
  get #mark() {
    const mark = /** @type {Mark} */ (game.settings.get("heatcheck", "clock"));
    const table = pairedTable();
    return mark.table === table ? mark : { table, world: game.time.worldTime, server: this.#serverTime, behind: false };
  }

  get #serverTime() {
    return this.#session.copy.table?.time ?? 0;
  }

  /** @param {Partial<Mark>} news */
  async #save(news) {
    const mark = { ...this.#mark, ...(!news.behind && { server: this.#serverTime }), ...news };
    const isNews = JSON.stringify(mark) !== JSON.stringify(game.settings.get("heatcheck", "clock"));
    if (isNews) await game.settings.set("heatcheck", "clock", mark);
  }

  #assess() {
    if (this.#gaps().length) return this.#save({ behind: true });
    return this.#save({ behind: false, world: Math.max(this.#mark.world, game.time.worldTime) });
  }

  /**
   * @param {number} now
   * @param {number} delta
   */
  async #passTime(now, delta) {
    const seconds = Math.floor(now - this.#mark.world);
    if (Math.abs(seconds) > YEAR) return this.#save({ world: now });
    if (seconds < 0 && delta > 0) this.#session.notices.tell([t("Foundry.Clock.Counted", { time: duration(-seconds) })]);
    if (seconds > 0 && (await this.#writer.send({ type: "time.pass", seconds }))) await this.#save({ world: now });
  }

  /** @param {string | null} id */
  #onServer(id) {
    return this.#session.copy.table?.combats.find((combat) => combat.id === id);
  }

  /**
   * Where a combat stands; null if it has not begun or has nothing to do with heatcheck.
   * @param {Combat.Implementation} combat
   */
  #position(combat) {
    const unitsOf = (/** @type {(Combatant.Implementation | null | undefined)[]} */ combatants) => [
      ...new Set(combatants.flatMap((one) => this.#session.unitOf(one?.actor)?.id ?? [])),
    ];
    const { id, round, combatant } = combat;
    const units = unitsOf(combat.turns);
    if (!round || !(units.length || this.#onServer(id))) return null;
    return { type: "combat.track", combat: id, round, units, turn: combatant?.id, active: unitsOf([combatant]) };
  }

  /** @returns {{line: string, action: {type: string} & Record<string, unknown>}[]} */
  #gaps() {
    const ended = (this.#session.copy.table?.combats ?? [])
      .filter(({ id, tracked }) => tracked && !game.combats.has(id ?? ""))
      .map(({ id }) => ({ line: t("Foundry.Clock.Ended"), action: { type: "combat.end", combat: id } }));
    const moved = game.combats.contents.flatMap((combat) => {
      const action = this.#position(combat);
      const line = action && this.#lead(combat);
      return action && line ? [{ line, action }] : [];
    });
    // Time that the table has passed since the mark was sent after all, or was entered by hand.
    const { world, server } = this.#mark;
    const seconds = Math.floor(game.time.worldTime - world) - Math.max(0, this.#serverTime - server);
    const time = { line: t("Foundry.Clock.Time", { time: duration(seconds) }), action: { type: "time.pass", seconds } };
    return [...ended, ...moved, ...(seconds > 0 && seconds <= YEAR ? [time] : [])];
  }

  /**
   * How far a combat is ahead of the server, if it is.
   * @param {Combat.Implementation} combat
   */
  #lead({ id, round, turn, turns }) {
    const known = this.#onServer(id);
    if (!known?.tracked) return t("Foundry.Clock.Began", { round });
    if (round > Math.max(known.tracked, known.round)) return t("Foundry.Clock.Rounds", { from: known.round, to: round });
    const followsTurns = this.#session.copy.table?.settings.turn_order === "tracker";
    const isLater = round === known.tracked && (turn ?? -1) > turns.findIndex((one) => one.id === known.turn);
    return followsTurns && isLater ? t("Foundry.Clock.Turns", { round }) : null;
  }
}

/** @param {number} seconds */
function duration(seconds) {
  const [unit, size] = Object.entries({ day: 86_400, hour: 3600, minute: 60 }).find(([, size]) => seconds >= size) ?? ["second", 1];
  return new Intl.NumberFormat(game.i18n.lang, { style: "unit", unit, unitDisplay: "long", maximumFractionDigits: 1 }).format(seconds / size);
}
