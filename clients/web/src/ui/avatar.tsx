const HUES = [205, 345, 275, 165, 25, 235, 95, 310, 50];

export const hueOf = (index: number) => HUES[index % HUES.length];

/** A player's initial on a coloured disc, or a bot's face. */
export function Avatar({ name, bot, hue }: { name: string; bot: boolean; hue: number }) {
  const initial = /[\p{L}\p{N}\p{Extended_Pictographic}]/u.exec(name)?.[0] ?? "?";
  return (
    <span class="avatar" style={{ "--hue": hueOf(hue) }} aria-hidden="true">
      {bot ? (
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <rect x="4" y="8" width="16" height="12" rx="3.5" />
          <path d="M12 8V4.5M9 12.5v1M15 12.5v1M9.5 16.8h5M1.5 13v2M22.5 13v2" />
          <circle cx="12" cy="3.5" r="1" />
        </svg>
      ) : (
        initial.toUpperCase()
      )}
    </span>
  );
}
