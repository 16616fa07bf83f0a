import type { ComponentChildren } from "preact";

interface Props {
  label: string;
  /** How many groups of cards lie there. */
  groups: number;
  /** The room that a group needs, in card widths. */
  width: number;
  class: string;
  children: ComponentChildren;
}

/** The middle of the table. Its cards shrink so that they fit, in one, two or three rows. */
export function Plays({ label, groups, width, class: kind, children }: Props) {
  const across = (rows: number) => Math.ceil(Math.max(1, groups) / rows) * width;
  const style = {
    "--width": width,
    "--across-1": across(1),
    "--across-2": across(2),
    "--across-3": across(3),
  };
  return (
    <div class="middle" data-spot="table">
      <ul class={`plays ${kind}`} style={style} aria-label={label}>
        {children}
      </ul>
    </div>
  );
}
