/** @import { ClientFrame, ServerFrame } from "../../../protocol/protocol.js" */

/**
 * As much of a WebSocket as a client needs. `onclose` must also follow a failure to open, and no handler
 * may be called before the transport has been returned.
 * @typedef {object} Transport
 * @property {(text: string) => void} send
 * @property {() => void} close
 * @property {((event?: any) => void) | null} onopen
 * @property {((event: any) => void) | null} onmessage Given `{data: text}`.
 * @property {((event?: any) => void) | null} onclose
 */

const OPENING_MS = 10_000;
/** How long the next frame may take. The server beats every 2 seconds, and waits 30 for a vouch. */
const PATIENCE_MS = { challenge: 35_000, other: 4200 };
const GRACE_MS = 300;

/** One attempt at a connection. It ends when the transport closes or falls silent. */
export class Line {
  #transport;
  #ended;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #watchdog;

  /**
   * @param {Transport} transport
   * @param {{opened(): void, heard(frame: ServerFrame): void, ended(): void}} listener
   */
  constructor(transport, { opened, heard, ended }) {
    this.#transport = transport;
    this.#ended = ended;
    transport.onopen = opened;
    transport.onclose = () => this.#end();
    transport.onmessage = ({ data }) => {
      /** @type {ServerFrame} */
      const frame = JSON.parse(data);
      this.#expectWithin(frame.type === "challenge" ? PATIENCE_MS.challenge : PATIENCE_MS.other);
      heard(frame);
    };
    this.#expectWithin(OPENING_MS);
  }

  /** @param {ClientFrame} frame */
  send(frame) {
    this.#transport.send(JSON.stringify(frame));
  }

  /** Hang up, with no more calls to the listener. */
  close() {
    clearTimeout(this.#watchdog);
    this.#transport.onopen = this.#transport.onmessage = this.#transport.onclose = null;
    this.#transport.close();
  }

  /** @param {number} milliseconds */
  #expectWithin(milliseconds) {
    clearTimeout(this.#watchdog);
    // A tab that was busy or frozen may run this timer ahead of frames that have arrived: let them in.
    this.#watchdog = setTimeout(() => {
      this.#watchdog = setTimeout(() => this.#end(), GRACE_MS);
    }, milliseconds);
  }

  #end() {
    this.close();
    this.#ended();
  }
}
