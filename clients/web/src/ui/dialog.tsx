import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";

interface Props {
  /** What the button that opens it says. */
  opener: ComponentChildren;

  title: string;
  /** A button that does what the dialog asks about. */
  confirm?: { label: string; action(): void };
  /** More buttons, which stay in view however long the text is. */
  buttons?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({ opener, title, confirm, buttons, children }: Props) {
  const [open, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  return (
    <>
      <button
        type="button"
        class="quiet"
        onClick={() => {
          setOpen(true);
          dialog.current?.showModal();
        }}
      >
        {opener}
      </button>
      <dialog ref={dialog} aria-labelledby={heading} onClose={() => setOpen(false)}>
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
            {confirm ? "Cancel" : "Close"}
          </button>
        </div>
      </dialog>
    </>
  );
}
