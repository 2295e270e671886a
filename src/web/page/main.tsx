import { batch, computed, effect } from "@preact/signals";
import { render } from "preact";
import { ask, startEngine } from "./engine/client";
import { resumeEditing } from "./state/editor";
import { games } from "./state/games";
import { complain } from "./state/notices";
import { played } from "./state/play";
import { openAddress } from "./state/records";
import { language, screen } from "./state/settings";
import { openTable, solves, watchTables } from "./state/tables";
import { task } from "./state/task";
import { App } from "./views/app";

async function start(): Promise<void> {
  const builtIn = await ask("games", {});
  batch(() => {
    games.value = builtIn;
    resumeEditing();
  });
  addEventListener("hashchange", () => void openAddress());
  await openAddress();
}

startEngine();
watchTables();
start().catch((error: unknown) => complain("fault", error));

// The table is under way by the time that Raion has to move.
const rulesInPlay = computed(() => (screen.value === "play" && solves.value ? played.latest.value?.rules : undefined));
task(async (abort) => rulesInPlay.value && openTable(rulesInPlay.value, abort));

effect(() => {
  document.documentElement.lang = language.value;
});

const root = document.getElementById("app");
if (root) render(<App />, root);
