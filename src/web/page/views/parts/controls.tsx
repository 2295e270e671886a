// Buttons and choices that several screens use.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Rules } from "../../../engine/questions";
import { choicesWith } from "../../state/games";
import { words } from "../../state/settings";
import { titleOf } from "../../words/naming";
import { Icon, type IconName } from "./icon";

export interface Action {
  label: string;
  icon?: IconName;
  run(): void;
  /** It keeps the focus, as a `disabled` button would not. */
  isOff?: boolean;
  isPressed?: boolean;
  isMain?: boolean;
  /** Whether quick taps are each meant, and are not one double tap. */
  repeats?: boolean;
}

export function Button({ label, icon, run, isOff, isPressed, isMain, repeats }: Action): JSX.Element {
  return (
    <button
      type="button"
      class={isMain ? "button main" : "button"}
      aria-disabled={isOff}
      aria-pressed={isPressed}
      data-repeats={repeats}
      onClick={() => isOff || run()}
    >
      {icon && <Icon name={icon} />}
      <span>{label}</span>
    </button>
  );
}

export function IconButton({ label, icon, run, isOff, isPressed, repeats }: Action & { icon: IconName }): JSX.Element {
  return (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={isOff}
      aria-pressed={isPressed}
      data-repeats={repeats}
      onClick={() => isOff || run()}
    >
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
  kind?: "segments" | "pictures" | "cards" | "games";
  /** An option's name in the form, where it is not a string or a number. */
  name?(option: NoInfer<T>): string;
}

export function Choice<T>(props: ChoiceProps<T>): JSX.Element {
  const { legend, options, value, label, onChange, kind = "segments", name = String } = props;
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{legend}</legend>
      <div class={kind}>
        {options.map((option, index) => (
          <label key={index}>
            <input
              type="radio"
              name={group}
              value={name(option)}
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
  label: ComponentChildren;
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

export function GameSelect({ value, onChange }: { value: Rules; onChange(rules: Rules): void }): JSX.Element {
  const choices = choicesWith(value);
  const choose = (rules: Rules | undefined): unknown => rules && onChange(rules);
  return (
    <select aria-label={words.value.game} onChange={(event) => choose(choices[event.currentTarget.selectedIndex])}>
      {choices.map((rules, index) => (
        <option key={index} value={rules.id} selected={rules === value}>
          {titleOf(rules)}
        </option>
      ))}
    </select>
  );
}

interface StepperProps {
  label: string;
  value: number;
  range: readonly [number, number];
  onChange(value: number): void;
}

/** Not a slider, which a scrolling finger would move. */
export function Stepper({ label, value, range: [least, most], onChange }: StepperProps): JSX.Element {
  const { less, more } = words.value;
  return (
    <div class="stepper" role="group" aria-label={label}>
      <IconButton label={less} icon="less" repeats isOff={value <= least} run={() => onChange(value - 1)} />
      <output>
        <small>{label}</small> {value}
      </output>
      <IconButton label={more} icon="new" repeats isOff={value >= most} run={() => onChange(value + 1)} />
    </div>
  );
}
