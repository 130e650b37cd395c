/** Prints rows in aligned columns. Control characters are removed, so users' text cannot affect the terminal. */
export function printTable(headings: string[], rows: (string | number)[][]): void {
  const lines = [headings, ...rows].map((row) =>
    row.map((cell) => String(cell).replaceAll(/[\p{Cc}\p{Bidi_Control}]/gu, ' ')),
  );
  const widths = headings.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, line[column].length), 0),
  );
  for (const line of lines) {
    console.log(
      line
        .map((cell, column) => cell.padEnd(widths[column]))
        .join('  ')
        .trimEnd(),
    );
  }
}
