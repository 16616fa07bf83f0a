import { useState } from "preact/hooks";
import { useInstall } from "../device/install";
import { play, setSounds, soundsAreOn } from "../device/sounds";
import { NO_OR_YES } from "../games/game";
import { isConsole, LANGUAGES, language, switchLanguage, t } from "../language";
import { Dialog } from "./dialog";
import { Select } from "./select";

/** What a player chooses for this browser. The console has none of it. */
export function Settings() {
  if (isConsole) return null;
  return (
    <Dialog opener={t.settings.title} icon="settings" title={t.settings.title}>
      <Choices />
    </Dialog>
  );
}

function Choices() {
  const [sounds, showSounds] = useState(soundsAreOn);
  const install = useInstall();
  const switchSounds = (on: boolean) => {
    setSounds(on);
    showSounds(on);
    play("turn");
  };
  return (
    <>
      <Select
        label={t.settings.language}
        choices={LANGUAGES}
        value={language}
        onChange={switchLanguage}
      />
      <Select
        label={t.settings.sounds}
        choices={NO_OR_YES}
        value={sounds}
        onChange={(on) => switchSounds(!!on)}
      />
      {install && (
        <button type="button" class="primary" onClick={install}>
          {t.settings.install}
        </button>
      )}
    </>
  );
}
