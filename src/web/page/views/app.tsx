import type { JSX } from "preact";
import { failure } from "../engine/client";
import { dismiss } from "../notices";
import { dialog, openDialog, type Dialog } from "../state/dialogs";
import { draft } from "../state/editor";
import { builtIn } from "../state/games";
import { invention } from "../state/maker";
import { screen, showScreen, words, type Screen } from "../state/settings";
import { Analyse } from "./analyse/analyse";
import { Editor } from "./analyse/editor";
import { ChooseRecord, ChooseRules } from "./dialogs/choose";
import { Confirm } from "./dialogs/confirm";
import { Library } from "./dialogs/library";
import { NewGame } from "./dialogs/new-game";
import { Open } from "./dialogs/open";
import { Settings } from "./dialogs/settings";
import { ShareRecord, ShareRules } from "./dialogs/share";
import { Learn } from "./learn/learn";
import { Maker } from "./maker/maker";
import { IconButton } from "./parts/controls";
import { Icon } from "./parts/icon";
import { Notices } from "./parts/notices";
import { Play } from "./play/play";

const SCREENS = [
  ["play", "play"],
  ["learn", "book"],
  ["analyse", "search"],
] as const;

/** Notices of what was tried on one screen do not follow to another. */
function show(name: Screen): void {
  dismiss("replaced", "badRecord", "badLaterRecord", "badRules", "tooLong", "badPosition");
  showScreen(name);
}

function Header(): JSX.Element {
  return (
    <header class="top">
      <h1>Raion</h1>
      <nav>
        {SCREENS.map(([name, icon]) => (
          <button
            type="button"
            key={name}
            aria-current={screen.value === name ? "page" : undefined}
            onClick={() => show(name)}
          >
            <Icon name={icon} /> {words.value.screens[name]}
          </button>
        ))}
      </nav>
      <IconButton label={words.value.settings.title} icon="settings" run={() => openDialog({ name: "settings" })} />
    </header>
  );
}

function Main(): JSX.Element {
  if (failure.value !== null) {
    return (
      <p class="waiting" role="alert">
        {words.value.failure} <small lang="en">{failure.value}</small>
      </p>
    );
  }
  if (builtIn.value.length === 0) return <p class="waiting">{words.value.loading}</p>;
  if (screen.value === "learn") return <Learn />;
  if (screen.value === "make" && invention.value) return <Maker invention={invention.value} />;
  if (screen.value === "analyse") return draft.value ? <Editor draft={draft.value} /> : <Analyse />;
  return <Play />;
}

function dialogOf(open: Dialog): JSX.Element {
  switch (open.name) {
    case "settings":
      return <Settings />;
    case "library":
      return <Library />;
    case "new":
      return <NewGame {...open} />;
    case "open":
      return <Open {...open} />;
    case "chooseRecord":
      return <ChooseRecord {...open} />;
    case "chooseRules":
      return <ChooseRules {...open} />;
    case "share":
      return <ShareRecord {...open} />;
    case "shareRules":
      return <ShareRules {...open} />;
    case "confirm":
      return <Confirm {...open} />;
  }
}

export function App(): JSX.Element {
  return (
    <>
      <Header />
      <main data-screen={screen.value}>
        <Main />
      </main>
      {dialog.value ? dialogOf(dialog.value) : <Notices />}
    </>
  );
}
