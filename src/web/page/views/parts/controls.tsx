// Buttons and choices that several screens use.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { TOP_LEVEL } from "../engine/search";
import { games } from "../state/games";
import { words } from "../state/settings";
import { Icon, type IconName } from "./icon";

export interface Action {
  label: string;
  icon?: IconName;
  run(): void;
  /** It keeps the focus, as a `disabled` button would not. */
  isOff?: boolean;
  isPressed?: boolean;
  isMain?: boolean;
}

export function Button({ label, icon, run, isOff, isPressed, isMain }: Action): JSX.Element {
  return (
    <button
      type="button"
      class={isMain ? "button main" : "button"}
      aria-disabled={isOff}
      aria-pressed={isPressed}
      onClick={() => isOff || run()}
    >
      {icon && <Icon name={icon} />}
      <span>{label}</span>
    </button>
  );
}

export function IconButton({ label, icon, run, isPressed }: Action & { icon: IconName }): JSX.Element {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} aria-pressed={isPressed} onClick={run}>
      <Icon name={icon} />
    </button>
  );
}

interface ChoiceProps<T> {
  legend: string;
  options: readonly T[];
  value: T;
  label(option: NoInfer<T>): ComponentChildren;
  onChange(option: NoInfer<T>): void;
  kind?: "segments" | "cards";
}

export function Choice<T extends string | number | boolean>(props: ChoiceProps<T>): JSX.Element {
  const { legend, options, value, label, onChange, kind = "segments" } = props;
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{legend}</legend>
      <div class={kind}>
        {options.map((option) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              value={String(option)}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {label(option)}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Switch({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}): JSX.Element {
  return (
    <label class="switch">
      <input type="checkbox" checked={isOn} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function GameSelect({ value, onChange }: { value: string; onChange(variant: string): void }): JSX.Element {
  return (
    <select aria-label={words.value.game} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {games.value.map((rules) => (
        <option key={rules.id} value={rules.id}>
          {words.value.say.title(rules)}
        </option>
      ))}
    </select>
  );
}

/** The lowest level of each of the named strengths. */
const STRENGTHS = [0, 3, 8, 14, TOP_LEVEL];

export function LevelSlider({ level, onChange }: { level: number; onChange(level: number): void }): JSX.Element {
  const { setup, say } = words.value;
  const text = `${say.level(level)} · ${setup.strengths[STRENGTHS.findLastIndex((lowest) => level >= lowest)]}`;
  return (
    <label class="field level">
      <span>{setup.strength}</span>
      <b aria-hidden="true">{text}</b>
      <input
        type="range"
        min={0}
        max={TOP_LEVEL}
        value={level}
        aria-valuetext={text}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}
