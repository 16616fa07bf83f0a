import type { ComponentChildren } from "preact";
import { useContext, useId, useRef } from "preact/hooks";
import { useAction } from "../../ui/hooks";
import { Problem } from "../../ui/page";
import { IsPlatform } from "../sign-in";

interface Props {
  verb: string;
  title: string;
  /** What will happen, and any fields beside the reason. */
  children: ComponentChildren;
  act(reason: string, form: FormData): Promise<unknown>;
  onDone(): void;
}

/** A button for something that only a platform may do, and only with a reason. */
export function PlatformAction({ verb, title, children, act, onDone }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const action = useAction();
  if (!useContext(IsPlatform)) return null;
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    action.run(async () => {
      await act(`${form.get("reason")}`.trim(), form);
      dialog.current?.close();
      onDone();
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
          <label>
            Reason, which is kept for good and must hold no personal data
            <input name="reason" required maxLength={256} />
          </label>
          <Problem text={action.error} />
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
