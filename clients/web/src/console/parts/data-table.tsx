import type { ComponentChildren } from "preact";

interface Props<T> {
  label: string;
  rows: T[];
  /** What each column shows of a row, by its heading. */
  columns: Record<string, (row: T) => ComponentChildren>;
  isAlarming?(row: T): boolean;
}

export function DataTable<T>({ label, rows, columns, isAlarming }: Props<T>) {
  if (rows.length === 0) return null;
  return (
    <div class="scrolls">
      <table aria-label={label}>
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index} class={isAlarming?.(row) ? "alarming" : undefined}>
              {Object.entries(columns).map(([heading, cell]) => (
                <td key={heading}>{cell(row)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
