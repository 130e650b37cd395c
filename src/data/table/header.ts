/** Finds the names and units of a table's columns in the lines above its first row. */
import { splitterFor, usedWidth, type Delimiter, type Splitter } from './cells.ts';
import {
  blockIn,
  headingWithUnit,
  isUnitRow,
  LABEL,
  legendIn,
  withRemarks,
  type Heading,
} from './headings.ts';
import { ambiguous, isBlank, isComment, uncommented, type Line } from './lines.ts';
import { kindOfCell } from './numbers.ts';

export interface Header {
  columns: Heading[];
  /** The header reads `# name | unit`, which may head one quantity with a number before each row. */
  block?: Heading;
}

/** What the rows below a header look like. */
export interface RowShape {
  delimiter: Delimiter;
  /** The number of cells in a row, and the number up to the last that is ever filled. */
  width: number;
  used: number;
  /** The first cells of the rows count up by one. */
  hasIndex?: boolean;
  /** The rows begin with a quote, as R writes their names. */
  isQuoted?: boolean;
}

/** Names, units and a line of remarks are the most that a header has. */
const MAX_HEADER_LINES = 3;
/** A name with the brackets that follow it, or else brackets alone. */
const NAME_AT_SPACES =
  /"[^"]*"|[^\s[(]+(?: ?\[[^[\]]*\]| ?\([^)]{0,80}\)|[^\s[(])*|\[[^[\]]*\]|\([^)]{0,80}\)/g;
/** A title may have as many words as the table has columns. */
const PROSE_WORD = /^(vs\.?|versus|against|of|and|the|for|from|with|=)$/i;

const COORDINATE_NAME = /^(t|time\w*|rho\w*|psi\w*|r)(?![a-z])/i;

const splitNames: Splitter = (text) =>
  (text.match(NAME_AT_SPACES) ?? []).map((name) => name.replace(/^"(.*)"$/, '$1'));
const splitAtWideSpaces: Splitter = (text) => text.trim().split(/\s{2,}|\t/);
const FREE_SPLITTERS = [
  splitterFor(','),
  splitterFor(';'),
  splitterFor('|'),
  splitNames,
  splitAtWideSpaces,
];

/** Returns the ways to split a line. A comment is typed by hand, and may not use the rows' delimiter. */
function readingsOf(line: Line, delimiter: Delimiter): string[][] {
  const text = uncommented(line).replace(LABEL, '');
  if (delimiter === ' ') {
    // Only a comma that stands outside brackets separates names.
    const isListed = /[,;|]/.test(text.replaceAll(/\([^()]*\)|\[[^[\]]*\]/g, ''));
    return FREE_SPLITTERS.slice(isListed ? 0 : 3).map((split) => split(text));
  }
  const splitters = [splitterFor(delimiter), ...(isComment(line) ? FREE_SPLITTERS : [])];
  return splitters.map((split) => split(text));
}

/** Returns the cells of a line if it has one for each column. */
function fittingCells(line: Line, shape: RowShape): string[] | undefined {
  const readings = readingsOf(line, shape.delimiter).filter(
    (cells) => !cells.some((cell) => PROSE_WORD.test(cell)),
  );
  const fitting = readings.find(
    (cells) => cells.length >= shape.used && usedWidth(cells) <= shape.width,
  );
  // R, and pandas when it prints, leave out the name of the index.
  const lacksIndex =
    shape.hasIndex &&
    !isComment(line) &&
    (shape.isQuoted || (shape.delimiter === ' ' && line.text.startsWith('  ')));
  const shorter = lacksIndex
    ? readings.find(({ length }) => length === shape.width - 1)
    : undefined;
  return fitting ?? (shorter && ['', ...shorter]);
}

/** Says why the lines above a table, which seem to be its header, cannot be matched to its columns. */
function checkUnmatched(line: Line, shape: RowShape, isBelowNames: boolean): void {
  const [cells = []] = readingsOf(line, shape.delimiter).slice(shape.delimiter === ' ' ? -2 : 0);
  const count = cells.filter(Boolean).length;
  const isNames =
    shape.delimiter !== ' ' &&
    !isComment(line) &&
    count > 1 &&
    cells.every((cell) => kindOfCell(cell) !== 'number');
  if (!(isBelowNames ? isUnitRow(cells) : isNames)) return;
  const advice =
    shape.delimiter === ',' && cells.length < shape.width
      ? 'If the numbers have commas in them, save the table with semicolons.'
      : 'Give each column one cell.';
  throw ambiguous(
    line.number,
    `has ${usedWidth(cells)} ${isBelowNames ? 'units' : 'names'}, but the rows below it have ${shape.used} cells. ${advice}`,
  );
}

export const namesCoordinate = (cells: string[] | undefined): boolean =>
  cells?.some((cell) => COORDINATE_NAME.test(cell)) ?? false;

/**
 * Returns the few lines that may be the header. A title or a remark can have as many words as there
 * are columns, so a comment is passed over where a line near it names a coordinate and it does not.
 */
function headerLines(lines: Line[], shape: RowShape): Line[] {
  const plain = lines.filter((line) => !isComment(line)).slice(-MAX_HEADER_LINES);
  const last = lines.slice(-MAX_HEADER_LINES);
  const [lastPlain] = plain.slice(-1).map((line) => fittingCells(line, shape));
  const fitting = last.map((line) => fittingCells(line, shape));
  const namesAt = fitting.findLastIndex(namesCoordinate);
  if (namesAt < 0 || !isComment(last[namesAt])) return lastPlain ? plain : last;
  if (plain.some((line) => namesCoordinate(fittingCells(line, shape)))) return plain;
  return last.filter(
    (line, i) =>
      i === namesAt ||
      !isComment(line) ||
      readingsOf(line, shape.delimiter).some((cells) => isUnitRow(cells)),
  );
}

/** Returns undefined if the lines name no columns. It throws if they seem to, but do not fit. */
export function headerIn(above: Line[], shape: RowShape): Header | undefined {
  const lines = above.filter((line) => !isBlank(uncommented(line)));
  const block = blockIn(lines.at(-1), shape.used);
  const last = block ? lines.slice(-1) : headerLines(lines, shape);
  const rows = last.map((line) => {
    const cells = fittingCells(line, shape);
    const hasNumber = cells?.some((cell) => kindOfCell(cell) === 'number') && !isUnitRow(cells);
    return hasNumber && isComment(line) ? undefined : cells;
  });
  const unitsAt = rows.findLastIndex(
    (cells, i) => cells && isUnitRow(cells) && (rows[i - 1] ?? rows[i + 1]),
  );
  const namesAt = rows[unitsAt - 1] ? unitsAt - 1 : rows.findLastIndex(Boolean);
  const names = rows[namesAt];

  const legend = legendIn(lines, shape.used);
  if (legend && (!names || isComment(last[namesAt]))) return { columns: legend };
  if (!names) {
    if (block) return { columns: Array.from({ length: shape.used }, () => ({ name: '' })), block };
    const nearest = lines.findLast((line) => !isComment(line));
    if (nearest) checkUnmatched(nearest, shape, false);
    return undefined;
  }
  for (let i = namesAt + 1; i < last.length; i++) {
    if (!rows[i]) checkUnmatched(last[i], shape, true);
  }
  const columns = Array.from({ length: Math.max(shape.used, usedWidth(names)) }, (_, i) =>
    headingWithUnit(names[i] ?? '', rows[unitsAt]?.[i] ?? '', last[unitsAt]?.number),
  );
  const remarks = lines.filter((line) => line !== last[namesAt]);
  return { columns: withRemarks(columns, remarks), block };
}
