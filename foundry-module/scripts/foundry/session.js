/** @import { UnitView } from "../../../protocol/protocol.js" */
/** @import { Link } from "../link/link.js" */
import { Session } from "../ui/session.js";
import { isRollingInSecret } from "./generation.js";
import { Suspense } from "./suspense.js";

/** The shared UI's session, knowing which tokens are which units, and waiting for 3D dice. */
export class FoundrySession extends Session {
  /** @type {Map<string, string>} Unit ids, by the uuid of their actor. */
  #byActor = new Map();

  /** @param {Link} link */
  constructor(link) {
    super(link.client, {
      selected: () => this.selected()?.id,
      target: () => this.#firstUnit([...game.user.targets])?.id,
      near: (unit) => this.#near(unit),
      blind: isRollingInSecret,
    });
    this.link = link;
    this.client.on("change", ({ units }) => {
      if (units.size) this.#byActor = new Map([...this.copy.units.values()].map(({ actor, id }) => [actor, id]));
    });
    this.shown = new Suspense(link);
  }

  /** @param {{uuid: string | null} | null | undefined} actor */
  unitOf(actor) {
    const id = actor?.uuid && this.client.status !== "stopped" && this.#byActor.get(actor.uuid);
    return id ? this.copy.units.get(id) : undefined;
  }

  /** The unit of the selected token; for a player with none selected, that of their character. */
  selected() {
    const tokens = canvas.ready ? (canvas.tokens?.controlled ?? []) : [];
    return tokens.length || game.user.isGM ? this.#firstUnit(tokens) : this.unitOf(game.user.character);
  }

  /**
   * @override
   * @type {Session["live"]}
   */
  live(element, concerns, draw) {
    const widget = super.live(element, () => false, draw);
    const stop = this.shown.on("change", (change) => !change.reset && concerns(change) && widget.redraw());
    return { ...widget, destroy: () => [stop, widget.destroy].forEach((end) => end()) };
  }

  /** @param {Token.Implementation[]} tokens */
  #firstUnit(tokens) {
    return tokens.map((token) => this.unitOf(token.actor)).find(Boolean);
  }

  /** @param {string} id */
  #near(id) {
    const tokens = canvas.ready ? (canvas.tokens?.placeables ?? []) : [];
    const centre = tokens.find((token) => this.unitOf(token.actor)?.id === id);
    const reach = game.settings.get("heatcheck", "nearSpaces");
    const near = tokens.filter((token) => centre && token !== centre && spacesBetween(centre, token) <= reach);
    return near.flatMap((token) => this.unitOf(token.actor)?.id ?? []);
  }
}

/**
 * Neighbours are 1 apart, whatever their size.
 * @param {Token.Implementation} one
 * @param {Token.Implementation} other
 */
function spacesBetween(one, other) {
  const grid = /** @type {foundry.grid.BaseGrid} */ (canvas.grid);
  const { distance } = grid.measurePath([one.center, other.center], {});
  return distance / grid.distance - (one.document.width + other.document.width) / 2 + 1;
}

/**
 * The actor that a unit stands for, if it is still in this world.
 * @param {UnitView | undefined} unit
 */
export function actorOf(unit) {
  try {
    return /** @type {Actor.Implementation | null} */ (unit?.actor ? fromUuidSync(unit.actor) : null);
  } catch {
    // Foundry throws for the actor of a token that has since been linked.
    return null;
  }
}
