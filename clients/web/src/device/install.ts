import { useState } from "preact/hooks";
import { isGuest } from "./embedding";

let offer: (Event & { prompt(): Promise<void> }) | undefined;

/** Browsers allow this only over HTTPS or on the machine itself. Elsewhere it is a plain page. */
export function becomeInstallable(): void {
  if (!isGuest) return;
  addEventListener("beforeinstallprompt", (event) => {
    offer = event as typeof offer;
  });
  navigator.serviceWorker?.register("service-worker.js").catch(console.warn);
}

/** A way to install the app, if the browser has offered one. It can be used once. */
export function useInstall(): (() => void) | undefined {
  const [unused, setUnused] = useState(offer);
  return (
    unused &&
    (() => {
      void unused.prompt();
      offer = undefined;
      setUnused(undefined);
    })
  );
}
