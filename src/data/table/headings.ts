/** Reads the name and the unit of a column, in the notations that people use. */
import { isSameUnit } from '../../model/units/convert.ts';
import { parseUnit } from '../../model/units/parse.ts';
import { isArbitraryUnit, unitInText } from '../sources/statedUnit.ts';
import { ambiguous, isComment, uncommented, type Line } from './lines.ts';
import { kindOfCell } from './numbers.ts';

export interface Heading {
  /** A column that has no name has an empty one. */
  name: string;
  unit?: string;
}

const MAX_NAME_LENGTH = 200;
const MAX_DESCRIBED_COLUMNS = 100;

/** A comment may say what it lists. */
export const LABEL = /^\s*(columns?|cols|fields|variables|names|header|units?)\s*[:=]/i;
const BRACKETED =
  /^(.*?)[ _]?(?:\[([^[\]]*)\]|\{([^{}]*)\}|<([^<>]*)>|\(((?:[^()]|\([^()]*\))*)\))$/;

const isUnit = (text: string): boolean => parseUnit(text) !== undefined || isArbitraryUnit(text);

/** Splits off a unit in brackets. Those of `psi(R)` and `probe[3]` belong to the name. */
function headingOf(cell: string): Heading {
  const text = cell.slice(0, MAX_NAME_LENGTH).replaceAll(/[\s\p{Cc}]+/gu, ' ');
  const [, name, square, curly, angle, round] = BRACKETED.exec(text) ?? [];
  const unit = (square ?? curly ?? angle ?? round)?.trim();
  if (unit === undefined || /^\d+$/.test(unit)) return { name: text };
  if (square === undefined && unit !== '' && !isUnit(unit)) return { name: text };
  return name ? { name: name.trim(), unit: unit || undefined } : { name: text };
}

const withoutBrackets = (cell: string): string =>
  /^[[(].*[\])]$/.test(cell) ? cell.slice(1, -1).trim() : cell;

/** A row of units has mostly units, and no number that could be a value. */
export function isUnitRow(cells: string[]): boolean {
  const filled = cells.filter((cell) => cell && !/^1(e\d+)?$/i.test(cell));
  if (filled.some((cell) => kindOfCell(cell) === 'number')) return false;
  const units = filled.filter((cell) => /^\[.*\]$/.test(cell) || isUnit(withoutBrackets(cell)));
  return units.some((unit) => /[\p{L}%[]/u.test(unit)) && 2 * units.length >= filled.length;
}

/** Joins a cell of the row of names with the one below it, which lies on `line`. */
export function headingWithUnit(above: string, cell: string, line: number): Heading {
  const { name, unit } = headingOf(above);
  const below = withoutBrackets(cell).slice(0, MAX_NAME_LENGTH);
  // A dash below a name that has its own unit only fills the cell.
  const isFiller = /^-+$/.test(below) && isUnit(unit ?? /[_ ](\w+)$/.exec(name)?.[1] ?? '');
  if (below === '' || isFiller) return { name, unit };
  if (unit && isUnit(below) && !isSameUnit(unit, below)) {
    const problem = `gives ${name} the unit ${below}, but its name says ${unit}.`;
    throw ambiguous(line, `${problem} Remove one of them.`);
  }
  return { name, unit: unit ?? below };
}

/** Reads comments such as `# Column 2: Ip [kA]`, if there is one for each column. */
export function legendIn(lines: Line[], width: number): Heading[] | undefined {
  const entries = lines.flatMap((line) => {
    const entry = /^\s*(?:col(?:umn)?\.? ?)?(\d+) ?[:.)=-] ?(\D.*)/i.exec(uncommented(line));
    return entry ? [{ place: Number(entry[1]), text: entry[2].trim() }] : [];
  });
  const isWhole =
    entries.length === width && entries.every(({ place }, i) => place === entries[0].place + i);
  return isWhole && entries[0].place <= 1 ? entries.map(({ text }) => headingOf(text)) : undefined;
}

/** Finds a unit in a remark above the header, such as `# Ip: plasma current [kA]` or `# t in ms`. */
function unitInRemarks(name: string, remarks: string[]): string | undefined {
  const about = remarks.filter((remark) => {
    return remark.startsWith(name) && /^[\s:=[(]/.test(remark.slice(name.length));
  });
  const [unit] = about.flatMap((remark) => {
    const rest = remark
      .slice(name.length)
      .replace(/^\s*[:=]\s*/, '')
      .trim();
    return unitInText(remark) ?? (/^\D/.test(rest) && isUnit(rest) ? rest : []);
  });
  return unit;
}

export function withRemarks(columns: Heading[], lines: Line[]): Heading[] {
  if (columns.length > MAX_DESCRIBED_COLUMNS) return columns;
  const remarks = lines
    .flatMap((line) => uncommented(line).slice(0, 1000).replace(LABEL, '').split(/[,;]/))
    .map((remark) => remark.trim());
  return columns.map(({ name, unit }) => ({
    name,
    unit: unit ?? (name ? unitInRemarks(name, remarks) : undefined),
  }));
}

export function blockIn(line: Line | undefined, width: number): Heading | undefined {
  const parts = line && isComment(line) && width <= 2 ? uncommented(line).split('|') : [];
  if (parts.length !== 2) return undefined;
  const [name, unit] = parts.map((part) => part.trim().slice(0, MAX_NAME_LENGTH));
  return { name, unit: withoutBrackets(unit) || undefined };
}
