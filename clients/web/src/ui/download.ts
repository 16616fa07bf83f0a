export function downloadRecord(matchId: string, record: string): void {
  const href = URL.createObjectURL(new Blob([record], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${matchId}.toml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
