import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { t } from "../language";
import { Icon, type IconName } from "./icon";

interface Props {
  /** What the button that opens it says. */
  opener: ComponentChildren;
  /** With one, a bar that is short of room shows only the icon. */
  icon?: IconName;
  /** A number on the button. */
  badge?: ComponentChildren;
  onToggle?(open: boolean): void;
  title: string;
  /** A button that does what the dialog asks about. */
  confirm?: { label: string; action(): void };
  /** More buttons, which stay in view however long the text is. */
  buttons?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog(props: Props) {
  const { opener, icon, badge, title, confirm, buttons, children, onToggle } = props;
  const [open, setOpen] = useState(false);
  const toggle = (open: boolean) => {
    setOpen(open);
    onToggle?.(open);
  };
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  return (
    <>
      <button
        type="button"
        class="quiet"
        onClick={() => {
          toggle(true);
          dialog.current?.showModal();
        }}
      >
        {icon && <Icon name={icon} />}
        <span class={icon && "wordy"}>{opener}</span>
        {badge}
      </button>
      <dialog ref={dialog} aria-labelledby={heading} onClose={() => toggle(false)}>
        <h2 id={heading} tabIndex={-1} autofocus>
          {title}
        </h2>
        {open && children}
        <div class="row">
          {buttons}
          {confirm && (
            <button
              type="button"
              class="danger"
              onClick={() => {
                dialog.current?.close();
                confirm.action();
              }}
            >
              {confirm.label}
            </button>
          )}
          <button type="button" onClick={() => dialog.current?.close()}>
            {confirm ? t.common.cancel : t.common.close}
          </button>
        </div>
      </dialog>
    </>
  );
}
