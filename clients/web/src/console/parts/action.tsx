import type { ComponentChildren } from "preact";
import { useContext, useId, useRef, useState } from "preact/hooks";
import { useAction } from "../../ui/hooks";
import { Problem } from "../../ui/page";
import { excessOf } from "../../ui/text";
import { IsPlatform } from "../sign-in";

const REASON_BYTES = 256;

interface Props {
  verb: string;
  title: string;
  /** What will happen, and any fields beside the reason. */
  children: ComponentChildren;
  /** For what the server keeps no reason of. */
  noReason?: boolean;
  act(reason: string, form: FormData): Promise<unknown>;
  onDone?(): void;
}

/** A button for something that only a platform may do. */
export function PlatformAction({ verb, title, children, noReason, act, onDone }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const action = useAction();
  const [reason, setReason] = useState("");
  if (!useContext(IsPlatform)) return null;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    action.run(async () => {
      await act(reason, form);
      dialog.current?.close();
      onDone?.();
    });
  };
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        {verb}
      </button>
      <dialog ref={dialog} aria-labelledby={heading} onClose={action.dismiss}>
        <h2 id={heading}>{title}</h2>
        <form onSubmit={submit}>
          {children}
          {!noReason && (
            <label>
              Reason, which is kept for good and must hold no personal data
              <input
                required
                onInput={({ currentTarget }) => setReason(currentTarget.value.trim())}
              />
            </label>
          )}
          <Problem text={excessOf(reason, REASON_BYTES) ?? action.error} />
          <div class="row">
            <button type="submit" class="danger" disabled={action.busy}>
              {verb}
            </button>
            <button type="button" onClick={() => dialog.current?.close()}>
              Cancel
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}

export function Tick({ name, children }: { name: string; children: string }) {
  return (
    <label class="tick">
      <input type="checkbox" name={name} /> {children}
    </label>
  );
}
