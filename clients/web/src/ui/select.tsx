import { useId } from "preact/hooks";

interface Props<T> {
  label: string;
  choices: [T, string][];
  value: T;
  onChange(value: T): void;
}

export function Select<T>({ label, choices, value, onChange }: Props<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex]?.[0] as T)}
      >
        {choices.map(([choice, text], index) => (
          <option key={index} selected={choice === value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
