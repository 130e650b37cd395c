const WIDTH = 30;

/** On a terminal the bar redraws one line. Elsewhere it prints a new line for each tenth of the total. */
export function progressBar(
  total: number,
  unit: string,
): { show(done: number): void; end(): void } {
  const { stderr } = process;
  const marks = stderr.isTTY ? 200 : 10;
  let shown = -1;
  return {
    show(done) {
      const mark = Math.floor((marks * done) / total);
      if (mark === shown) return;
      shown = mark;
      const bar = '#'.repeat(Math.floor((WIDTH * done) / total)).padEnd(WIDTH, '-');
      const line = `[${bar}] ${Math.floor((100 * done) / total)}% (${done}/${total} ${unit})`;
      stderr.write(stderr.isTTY ? `\r${line}` : `${line}\n`);
    },
    end: () => stderr.isTTY && stderr.write('\n'),
  };
}
