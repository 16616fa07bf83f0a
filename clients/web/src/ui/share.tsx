import { useRef, useState } from "preact/hooks";
import { absolute } from "../routes";

export function Share({ label, link }: { label: string; link: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(absolute(link));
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
        <input
          ref={field}
          readOnly
          value={absolute(link)}
          onFocus={() => field.current?.select()}
        />
      </label>
      <button type="button" class="primary" onClick={copy} aria-live="polite">
        {copied ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
