import { effect } from "@preact/signals";
import { render } from "preact";
import type { Game } from "../engine/questions";
import { ignoreSecondTaps } from "./double-taps";
import { ask, startEngine } from "./engine/client";
import { complain } from "./notices";
import { enableSounds } from "./sounds";
import { wholeLine } from "./state/analysis";
import { catchBack } from "./state/back";
import { setBuiltIn, truncated, type ResolvedGame } from "./state/games";
import { learning, startOfGame } from "./state/learn";
import { made } from "./state/maker";
import { migrate } from "./state/migration";
import { openAddress } from "./state/opening";
import { played } from "./state/play";
import { language, screen, type Screen } from "./state/settings";
import { watchTables } from "./state/tables";
import { flush, refresh } from "./storage/library";
import { restoreSlots } from "./storage/slots";
import { App } from "./views/app";

const GAME_OF: Record<Screen, () => ResolvedGame | null> = {
  play: () => played.latest.value,
  learn: () => (learning.value.part === "puzzles" ? startOfGame.current.value : null),
  analyse: () => wholeLine.latest.value,
  make: () => made.current.value,
};

function startOnScreen(): Game | null {
  const resolved = GAME_OF[screen.value]();
  return resolved && truncated(resolved.game, 0);
}

async function start(): Promise<void> {
  const [games] = await Promise.all([ask("games", {}), restoreSlots().then(migrate)]);
  addEventListener("hashchange", () => void openAddress());
  await openAddress();
  setBuiltIn(games);
  await flush();
  await refresh();
}

startEngine();
watchTables(startOnScreen);
ignoreSecondTaps();
catchBack();
enableSounds();
start().catch((error: unknown) => complain("fault", error));

effect(() => {
  document.documentElement.lang = language.value;
});

const root = document.getElementById("app");
if (root) render(<App />, root);
