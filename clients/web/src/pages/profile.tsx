import { useState } from "preact/hooks";
import { isGuest } from "../device/embedding";
import { recover } from "../guest";
import { t } from "../language";
import { useBlocks } from "../people/blocks";
import { PlayerList } from "../people/players";
import { BEFORE_SIGN_IN, useSession } from "../session";
import { remember } from "../storage";
import { download } from "../ui/download";
import { useAction } from "../ui/hooks";
import { Page, Problem } from "../ui/page";
import { Share } from "../ui/share";

const texts = t.profile;

export function Profile() {
  const blocks = useBlocks();
  return (
    <Page title={t.navigation.profile}>
      {isGuest && (
        <section class="panel" aria-label={texts.recovery}>
          <h2>{texts.recovery}</h2>
          <p>{texts.why}</p>
          <NewCode />
          <Recover />
        </section>
      )}
      <section class="panel" aria-label={texts.blocked}>
        <h2>{texts.blocked}</h2>
        {blocks.blocked?.length === 0 && <p>{texts.nobodyBlocked}</p>}
        <PlayerList playerIds={blocks.blocked ?? []} blocks={blocks} />
      </section>
      <OwnData />
    </Page>
  );
}

function OwnData() {
  const { client } = useSession();
  const { run, error, busy } = useAction();
  const save = async (signal: AbortSignal) =>
    download("kozyr-my-data.jsonl", await client.exportPlayer({ signal }), "application/jsonl");
  return (
    <section class="panel" aria-label={texts.data}>
      <h2>{texts.data}</h2>
      <p>{texts.aboutData}</p>
      <div class="row">
        <button type="button" disabled={busy} onClick={() => run(save)}>
          {texts.downloadData}
        </button>
      </div>
      <Problem text={error} />
    </section>
  );
}

function NewCode() {
  const { client } = useSession();
  const [code, setCode] = useState<string>();
  const { run, error } = useAction();
  const make = async () => {
    setCode((await client.players.createRecoveryCode({})).recoveryCode);
    remember("recovery", true);
  };
  const save = () =>
    download("kozyr-recovery-code.txt", `${location.origin}\n${code}\n`, "text/plain");
  return (
    <div class="stack recovery">
      {code && <Share label={texts.yourCode} text={code} />}
      <div class="row">
        <button type="button" onClick={code ? save : () => run(make)}>
          {code ? texts.download : texts.make}
        </button>
      </div>
      <p class="fine">{code ? texts.keepIt : texts.replaces}</p>
      <Problem text={error} />
    </div>
  );
}

function Recover() {
  const [code, setCode] = useState("");
  const { run, error } = useAction();
  const submit = (event: Event) => {
    event.preventDefault();
    run(() => recover(code, BEFORE_SIGN_IN));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <div class="inline">
        <label>
          {texts.enter}
          <input
            required
            autocomplete="off"
            onInput={({ currentTarget }) => setCode(currentTarget.value)}
          />
        </label>
        <button type="submit">{texts.use}</button>
      </div>
      <p class="fine">{texts.leavesGuest}</p>
      <Problem text={error} />
    </form>
  );
}
