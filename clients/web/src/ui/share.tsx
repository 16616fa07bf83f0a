import { useRef, useState } from "preact/hooks";
import { t } from "../language";

/** A text to be copied. */
export function Share({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // A page on plain HTTP has no navigator.clipboard.
      setCopied(document.execCommand("copy"));
    }
  };
  return (
    <div class="inline">
      <label>
        {label}
        <input ref={field} readOnly value={text} onFocus={() => field.current?.select()} />
      </label>
      <button type="button" class="primary" onClick={copy} aria-live="polite">
        {copied ? t.common.copied : t.common.copy}
      </button>
    </div>
  );
}
