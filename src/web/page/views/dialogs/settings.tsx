import type { JSX } from "preact";
import { embedded } from "../../engine/client";
import { toggleCoach } from "../../state/coach";
import { builtIn } from "../../state/games";
import { hasCoach } from "../../state/play";
import { chooseLook, language, look, LOOKS, settings, THINKING_SECONDS, words } from "../../state/settings";
import { solves } from "../../state/tables";
import { LANGUAGES, WORDS } from "../../words/languages";
import { Choice, Switch } from "../parts/controls";
import { Dialog } from "./dialog";
import { King } from "../parts/drawings";
import { Icon } from "../parts/icon";

export function Settings(): JSX.Element {
  const { settings: text, say } = words.value;
  const { hasSound, seconds } = settings.value;
  const sample = builtIn.value.find(({ id }) => id === "shogi");
  return (
    <Dialog title={text.title}>
      <Switch
        label={
          <>
            <Icon name="sound" /> {text.sound}
          </>
        }
        isOn={hasSound}
        onChange={(hasSound) => settings.update({ hasSound })}
      />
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
        value={look.value}
        onChange={chooseLook}
        label={(look) => (
          <span class="stacked">
            {sample && <King rules={sample} as={look} />} {text.looks[look]}
          </span>
        )}
      />
      <Switch label={text.coach} isOn={hasCoach.value} onChange={toggleCoach} />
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
