import type { JSX } from "preact";
import { embedded } from "../engine/client";
import { toggleCoach } from "../state/coach";
import { games } from "../state/games";
import { language, LOOKS, settings, THINKING_SECONDS, words } from "../state/settings";
import { solves } from "../state/tables";
import { LANGUAGES, WORDS } from "../words/languages";
import { Choice, Switch } from "./controls";
import { Dialog } from "./dialog";
import { King } from "./drawings";

export function Settings(): JSX.Element {
  const { settings: text, say } = words.value;
  const { look, hasCoach, seconds } = settings.value;
  const sample = games.value.find(({ id }) => id === "shogi");
  return (
    <Dialog title={text.title}>
      <Choice
        legend={text.language}
        options={LANGUAGES}
        value={language.value}
        onChange={(language) => settings.update({ language })}
        label={(language) => <span lang={language}>{WORDS[language].name}</span>}
      />
      <p class="quiet">{text.translations}</p>
      <Choice
        legend={text.look}
        options={LOOKS}
        value={look}
        onChange={(look) => settings.update({ look })}
        label={(look) => (
          <span class="stacked">
            {sample && <King rules={sample} as={look} />} {text.looks[look]}
          </span>
        )}
      />
      <Switch label={text.coach} isOn={hasCoach} onChange={toggleCoach} />
      <Choice
        legend={text.seconds}
        options={THINKING_SECONDS}
        value={seconds}
        onChange={(seconds) => settings.update({ seconds })}
        label={say.seconds}
      />
      <Switch label={text.solves} isOn={solves.value} onChange={(solves) => settings.update({ solves })} />
      <p class="quiet">{text.about}</p>
      <details>
        <summary>{text.licences}</summary>
        <pre lang="en">{JSON.parse(embedded("licences"))}</pre>
      </details>
    </Dialog>
  );
}
