/** @import { Refusal } from "../client/client.js" */
/** @import { Child } from "./dom.js" */
/** @import { Session } from "./session.js" */
import { h, iconButton } from "./dom.js";
import { offerGroup } from "./offers.js";
import { t } from "./text.js";

const SHOWN_MS = 12_000;
const MOST_SHOWN = 4;

/** @param {Refusal} refusal */
export function refusalText({ code, message }) {
  return code === "offline" || code === "unanswered" ? t(`Notice.${code}`) : message;
}

/**
 * Why not, and whatever the server offers instead.
 * @param {Session} session
 * @param {Refusal} refusal
 * @param {() => void} done Called once an offer has gone through.
 */
export function refusalView(session, refusal, done) {
  return h(
    "div",
    { class: "hc-refusal", role: "alert" },
    h("p", "hc-message", refusalText(refusal)),
    offerGroup(session, refusal.offers ?? [], { done }),
  );
}

/** Short messages over the page. A refusal replaces the one before, so they never pile up. */
export class Notices {
  #session;
  #element = h("div", { class: "hc-root hc-notices", popover: "manual" });
  /** @type {HTMLElement | null} */
  #refusal = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /**
   * @param {string[]} lines
   * @param {"plain" | "good" | "warning"} [tone]
   */
  tell(lines, tone = "plain") {
    this.#show(
      h(
        "div",
        { role: "status" },
        lines.map((line) => h("p", "hc-message", line)),
      ),
      tone,
    );
  }

  /** @param {Refusal} refusal */
  refuse(refusal) {
    this.withdrawRefusal();
    this.#refusal = this.#show(
      refusalView(this.#session, refusal, () => this.withdrawRefusal()),
      "warning",
    );
  }

  withdrawRefusal() {
    this.#refusal?.remove();
    this.#refusal = null;
  }

  /**
   * @param {Child} content
   * @param {string} tone
   */
  #show(content, tone) {
    const dismiss = iconButton("close", t("Close"), () => notice.remove());
    const notice = h("div", `hc-notice hc-tone-${tone}`, content, dismiss);
    const expire = () => (notice.matches(":hover, :focus-within") ? setTimeout(expire, SHOWN_MS) : notice.remove());
    setTimeout(expire, SHOWN_MS);
    if (this.#element.childElementCount >= MOST_SHOWN) this.#element.firstElementChild?.remove();
    this.#element.append(notice);
    // Everything outside a modal dialog is inert.
    (document.querySelector("dialog:modal") ?? document.body).append(this.#element);
    this.#element.showPopover();
    return notice;
  }
}
