import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

/** The servers that start from now on have examples/high-card installed. */
export function installHighCard(): void {
  const about = resolve(`build/test/plug-ins/${process.pid}/high_card-1.dist-info`);
  mkdirSync(about, { recursive: true });
  writeFileSync(`${about}/METADATA`, "Name: high-card\nVersion: 1\n");
  writeFileSync(`${about}/entry_points.txt`, "[kozyr.games]\nhigh_card = high_card:HIGH_CARD\n");
  process.env.PYTHONPATH = `${resolve(about, "..")}:${resolve("../../examples/high-card")}`;
}
