const SHAPES = {
  back: "M6 5h2.5v14H6zM19 5v14L9 12z",
  forward: "M15.5 5H18v14h-2.5zM5 5v14l10-7z",
  play: "M7 4v16l13-8z",
  pause: "M6 5h4v14H6zM14 5h4v14h-4z",
  save: "M10.5 3h3v8H18l-6 6-6-6h4.5zM4 19h16v2.5H4z",
  help: "M6.5 8.5a5.5 5.5 0 1 1 8.3 4.7c-1 .7-1.3 1.1-1.3 2.8h-3c0-2.9 1-4.1 2.7-5.3A2.5 2.5 0 1 0 9.5 8.5zM10.3 18h3.4v3.4h-3.4z",
  scores: "M3 4h4v3H3zM9 4h12v3H9zM3 10.5h4v3H3zM9 10.5h12v3H9zM3 17h4v3H3zM9 17h12v3H9z",
  chat: "M5 3h14a3 3 0 0 1 3 3v8a3 3 0 0 1-3 3h-8l-6 5v-5a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3z",
  players: "M12 3a4.5 4.5 0 1 1 0 9a4.5 4.5 0 0 1 0-9zM3.5 21a8.5 7.5 0 0 1 17 0z",
  resign: "M4 2h2.5v20H4zM8 3h13l-3.5 5 3.5 5H8z",
  settings: "M2 4.5h20v2H2zM2 11h20v2H2zM2 17.5h20v2H2zM14 2.5h4v6h-4zM5 9h4v6H5zM12 15.5h4v6h-4z",
  fairness: "M12 2l8 3v6c0 5-3.2 9-8 11c-4.8-2-8-6-8-11V5z",
  review: "M2 3h2v16h18v2H2zM6 17v-6l4-5 5 6 6-8v13z",
};

export type IconName = keyof typeof SHAPES;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={SHAPES[name]} />
    </svg>
  );
}
