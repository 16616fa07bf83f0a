import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";

interface Props {
  /** What the button that opens it says. */
  opener: ComponentChildren;

  title: string;
  /** A button that does what the dialog asks about. */
  confirm?: { label: string; action(): void };
  children: ComponentChildren;
}

export function Dialog({ opener, title, confirm, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  return (
    <>
      <button type="button" class="quiet" onClick={() => dialog.current?.showModal()}>
        {opener}
      </button>
      <dialog ref={dialog} aria-labelledby={heading}>
        <h2 id={heading} tabIndex={-1} autofocus>
          {title}
        </h2>
        {children}
        <div class="row">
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
