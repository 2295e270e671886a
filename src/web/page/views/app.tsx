import type { JSX } from "preact";
import { failure } from "../engine/client";
import { dialog, type Dialog } from "../state/dialogs";
import { editor } from "../state/editor";
import { games } from "../state/games";
import { dismiss } from "../state/notices";
import { screen, settings, words } from "../state/settings";
import { Analyse } from "./analyse";
import { IconButton } from "./controls";
import { Editor } from "./editor";
import { Icon } from "./icon";
import { Learn } from "./learn";
import { NewGame } from "./new-game";
import { Notices } from "./notices";
import { Play } from "./play";
import { OpenRecord, ShareRecord } from "./records";
import { Settings } from "./settings";

const SCREENS = [
  ["play", "play"],
  ["learn", "book"],
  ["analyse", "search"],
] as const;

/** Notices of what was tried in Analyse do not follow to another screen. */
function show(name: typeof screen.value): void {
  dismiss("replaced", "badRecord", "tooLong", "badPosition");
  settings.update({ screen: name });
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
      <IconButton
        label={words.value.settings.title}
        icon="settings"
        run={() => (dialog.value = { name: "settings" })}
      />
    </header>
  );
}

function Screen(): JSX.Element {
  if (failure.value !== null) {
    return (
      <p class="waiting" role="alert">
        {words.value.failure} <small lang="en">{failure.value}</small>
      </p>
    );
  }
  if (games.value.length === 0) return <p class="waiting">{words.value.loading}</p>;
  if (screen.value === "play") return <Play />;
  if (screen.value === "learn") return <Learn />;
  return editor.value.draft ? <Editor {...editor.value.draft} /> : <Analyse />;
}

function dialogOf(open: Dialog): JSX.Element {
  return open.name === "new" ? (
    <NewGame {...open} />
  ) : (
    { settings: <Settings />, open: <OpenRecord />, share: <ShareRecord /> }[open.name]
  );
}

export function App(): JSX.Element {
  return (
    <>
      <Header />
      <main data-screen={screen.value}>
        <Screen />
      </main>
      {dialog.value ? dialogOf(dialog.value) : <Notices />}
    </>
  );
}
