import type { ComponentChildren } from "preact";
import { t } from "../language";
import { Alerts } from "../ui/alerts";
import { Logo } from "../ui/page";
import { Settings } from "../ui/settings";
import type { Frame } from "./frames";

interface Props {
  title: string;
  subtitle?: string;
  frame: Frame;
  /** A line above the table. */
  notice?: ComponentChildren;
  tools: ComponentChildren;
  children: ComponentChildren;
}

/** A screen that the table fills. */
export function Screen({ title, subtitle, frame, notice, tools, children }: Props) {
  const { view, update } = frame;
  const small = [view && view.deal > 0 && t.table.deal(view.deal + 1), subtitle].filter(Boolean);
  return (
    <div class="screen" data-version={update.version}>
      <header class="bar">
        <Logo />
        <h1>
          {title} {small.length > 0 && <small>{small.join(" · ")}</small>}
        </h1>
        <div class="tools">
          {tools}
          <Settings />
        </div>
      </header>
      <Alerts atTable>{notice}</Alerts>
      <main>{children}</main>
    </div>
  );
}
