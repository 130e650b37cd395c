/** Reads numbers off the lines of a card: here where all their samples are at hand, and else on the server. */
import { statisticsOf } from '../../model/readOff/statistics.ts';
import { valueOnLine } from '../../model/readOff/valueOnLine.ts';
import type { CardSpec, PlottedFile } from '../card/request.ts';
import type { Loader } from '../load/loader.ts';
import { fetchStatistics, fetchValues } from './fromServer.ts';
import { linesOf, type CardLines, type Line } from './lines.ts';
import type { CursorReading, StatisticsReading } from './readings.ts';

/** Asks once for each file that has reduced lines, and returns the function that finds a line's answer. */
async function askServer<Answer>(
  lines: Line[],
  ask: (file: PlottedFile) => Promise<Answer[]>,
): Promise<(line: Line) => Answer> {
  const files = [...new Set(lines.filter((line) => line.isReduced).map((line) => line.file))];
  const answers = await Promise.all(files.map(ask));
  return ({ file, index }) => answers[files.indexOf(file)][index];
}

export async function readStatistics(loader: Loader, spec: CardSpec): Promise<StatisticsReading> {
  const { heading, lines, window } = await linesOf(loader, spec);
  const answerFor = await askServer(lines, (file) => fetchStatistics(loader, file, window));
  const rows = lines.map((line) => ({
    ...line.label,
    ...(line.isReduced ? answerFor(line) : statisticsOf([line.series], window)),
  }));
  return { heading, rows };
}

/** The differences of long traces exist only in view, so a cursor outside it gets a window of its own. */
async function valuesAt(
  loader: Loader,
  spec: CardSpec,
  { heading, lines, window: [min, max] }: CardLines,
  at: number,
): Promise<(number | null)[]> {
  if (!heading.isDifference || !heading.isZoomed || (at >= min && at <= max))
    return lines.map(({ series, isReduced }) => (isReduced ? null : valueOnLine(series, at)));
  const reach = (max - min) / 16;
  const there = await linesOf(loader, { ...spec, logX: false, x: [at - reach, at + reach] });
  return lines.map(({ file, index, label }) => {
    const same = there.lines.find(
      (line) => line.file === file && line.index === index && line.label.name === label.name,
    );
    return same && there.heading.isDifference ? valueOnLine(same.series, at) : null;
  });
}

export async function readCursors(loader: Loader, spec: CardSpec): Promise<CursorReading> {
  const card = await linesOf(loader, spec);
  const cursors = spec.cursors ?? [];
  const [answerFor, atHand] = await Promise.all([
    askServer(card.lines, (file) => fetchValues(loader, file, cursors)),
    Promise.all(cursors.map((at) => valuesAt(loader, spec, card, at))),
  ]);
  const rows = card.lines.map((line, row) => ({
    ...line.label,
    values: line.isReduced ? answerFor(line) : atHand.map((values) => values[row]),
  }));
  return { heading: card.heading, rows };
}
