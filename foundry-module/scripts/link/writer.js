/** @import { Client } from "../client/client.js" */
/** @import { Session } from "../ui/session.js" */
import { Emitter } from "../client/emitter.js";

const RATE_LIMIT_PAUSE_MS = 500;

/** @typedef {() => unknown} Job */

/**
 * The lease: whether this is the one tab that writes to Foundry and tells the server what Foundry did.
 * @extends {Emitter<{elected: null, resigned: null}>}
 */
export class Writer extends Emitter {
  leading = false;
  /** Its jobs run one at a time, so each sees what the one before it did. */
  run = this.queue();

  /** @type {Job[]} */
  #kept = [];
  #session;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.#session = session;
    const { client } = session;
    client.on("lease", () => {
      this.leading = true;
      // Before anything is put in step, or that would overwrite what these jobs have to tell.
      this.#kept.splice(0).forEach(this.run);
      this.emit("elected", null);
    });
    // This follows any lease, so whatever is still kept is another writer's business.
    client.on("presence", () => (this.#kept = []));
    client.on("status", (status) => {
      if (status === "stopped") this.#kept = [];
      if (status === "online" || !this.leading) return;
      this.leading = false;
      this.emit("resigned", null);
    });
  }

  /**
   * A queue that drops its jobs unless this tab holds the lease.
   * @returns {(job: Job) => void}
   */
  queue() {
    /** @type {Promise<unknown>} */
    let last = Promise.resolve();
    // Foundry never answers a write that was on its way when its socket broke.
    game.socket.on("disconnect", () => (last = Promise.resolve()));
    return (job) => {
      if (this.leading) last = last.then(() => this.leading && job()).catch(reportError);
    };
  }

  /**
   * Like `run`, but in an outage the job waits for the lease. It must do nothing if it is no longer needed.
   * @param {Job} job
   */
  runOrKeep(job) {
    const { status } = this.#session.client;
    if (game.user.isGM && status !== "online" && status !== "stopped") this.#kept.push(job);
    else this.run(job);
  }

  /**
   * Send a command on Foundry's behalf. An outage has its own marker, so only real refusals are shown.
   * @param {Parameters<Client["command"]>[0]} action
   * @returns {Promise<boolean>} Whether it went through.
   */
  async send(action) {
    const answer = await this.#session.client.command(action);
    if (answer.type !== "refused") return true;
    if (answer.code === "rate_limited") {
      await new Promise((resolve) => setTimeout(resolve, RATE_LIMIT_PAUSE_MS));
      return this.send(action);
    }
    if (answer.code !== "offline" && answer.code !== "unanswered") this.#session.notices.refuse(answer);
    return false;
  }
}
