/** The module's entry point. Everything hooks in during `init`, as tokens and chat are drawn before `ready`. */

import { publishApi } from "./foundry/api.js";
import { joinChat } from "./foundry/chat.js";
import { Clock } from "./foundry/clock.js";
import { registerControls } from "./foundry/controls.js";
import { showDock } from "./foundry/dock.js";
import { joinHud } from "./foundry/hud.js";
import { drawOverlays } from "./foundry/overlays.js";
import { registerPairing } from "./foundry/pairing-window.js";
import { postCards } from "./foundry/posting.js";
import { warnOfDoubleHeat } from "./foundry/salvage-union.js";
import { FoundrySession } from "./foundry/session.js";
import { isFirstTime, registerSettings, settingChanges } from "./foundry/settings.js";
import { mirrorSheets } from "./foundry/sheets.js";
import { followTokens } from "./foundry/units.js";
import { showTable } from "./foundry/windows.js";
import { Link } from "./link/link.js";
import { pairedAddress, versionDrift } from "./link/pairing.js";
import { relayForPlayers } from "./link/relay.js";
import { seatUsers } from "./link/seats.js";
import { Writer } from "./link/writer.js";
import { setTranslator, t } from "./ui/text.js";

Hooks.once("init", () => {
  setTranslator((key, values) => game.i18n.format(key, values));
  registerSettings();
  const link = new Link();
  const session = new FoundrySession(link);
  settingChanges.on("address", () => link.restart());

  // On taking the lease these run in this order: units need their seats, and the tracker its units.
  const writer = new Writer(session);
  seatUsers(link.client, writer);
  followTokens(session, writer);
  const clock = new Clock(session, writer);
  mirrorSheets(session, writer);
  postCards(session, writer);
  relayForPlayers(writer);

  const showPairing = registerPairing(link);
  function showMain() {
    if (pairedAddress()) showTable(session, showPairing);
    else if (game.user.isGM) showPairing();
    else session.notices.tell([t("Foundry.Offline.Unpaired")]);
  }
  drawOverlays(session);
  joinChat(session);
  joinHud(session);
  registerControls(session, showMain);
  publishApi(session, showMain);

  const stopChecking = link.client.on("welcome", ({ version }) => {
    stopChecking();
    const drift = game.user.isGM ? versionDrift(version) : [];
    if (drift.length) session.notices.tell(drift, "warning");
    warnOfDoubleHeat();
  });
  Hooks.once("ready", () => {
    showDock(session, clock, showPairing);
    if (!pairedAddress() && isFirstTime("pairing")) showPairing();
  });
});
