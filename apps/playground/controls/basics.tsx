/** Plain controls, which know nothing of the page's state. */
import type { ComponentChildren, JSX } from "preact";

interface ButtonProps {
  onClick(): void;
  children: ComponentChildren;
  /** Why it cannot be used now. Unlike `disabled`, this keeps the keyboard's place. */
  unless?: string | false;
  label?: string;
  isPrimary?: boolean;
}

export function Button({ onClick, children, unless, label, isPrimary }: ButtonProps): JSX.Element {
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : undefined}
      aria-label={label}
      aria-disabled={Boolean(unless)}
      title={unless || undefined}
      onClick={() => unless || onClick()}
    >
      {children}
    </button>
  );
}

export type Choice = string | [value: string, text: string];

interface SelectProps {
  value: string;
  choices: readonly Choice[];
  onChange(value: string): void;
  /** The text of the empty choice, if there is one. */
  unset?: string;
  id?: string;
  label?: string;
}

/** A value that is not among the choices is shown all the same. */
export function Select({ value, choices, onChange, unset, id, label }: SelectProps): JSX.Element {
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  if (unset !== undefined) pairs.unshift(["", unset]);
  if (!pairs.some(([choice]) => choice === value)) pairs.push([value, value]);
  return (
    <select
      id={id}
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {pairs.map(([choice, text]) => (
        <option key={choice} value={choice}>
          {text}
        </option>
      ))}
    </select>
  );
}

interface SegmentsProps<Value> {
  label: string;
  value: Value;
  choices: readonly Value[];
  onChange(value: Value): void;
  disabled?: boolean;
}

export function Segments<Value extends string>({
  label,
  value,
  choices,
  onChange,
  disabled,
}: SegmentsProps<Value>): JSX.Element {
  return (
    <fieldset class="segments" aria-label={label} disabled={disabled}>
      {choices.map((choice) => (
        <label key={choice} class="choice">
          <input
            type="radio"
            name={label}
            value={choice}
            checked={choice === value}
            onChange={() => onChange(choice)}
          />
          {choice}
        </label>
      ))}
    </fieldset>
  );
}

export function Field({
  id,
  label,
  children,
}: {
  id: string;
  label: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children}
    </div>
  );
}

export function Warning({ text }: { text?: string }): JSX.Element | null {
  return text ? (
    <p class="warning" role="alert">
      {text}
    </p>
  ) : null;
}

/** On a phone the result lies above the controls. */
export function showResult(): void {
  document.querySelector("#result .toolbar")?.scrollIntoView({ block: "nearest" });
}

/** Unfolds whatever hides the control. */
export function focusControl(id: string): void {
  const control = document.getElementById(id);
  control?.closest("details")?.setAttribute("open", "");
  control?.focus();
}
