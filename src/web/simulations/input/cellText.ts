/**
 * Turns what people type and paste into values. Text that is not a number stays text, so that
 * validation can flag it.
 */
import { tsvParseRows } from 'd3-dsv';
import { DECIMAL_COMMA, hasDecimalComma, readTypedNumber } from '../../../model/typedNumber.ts';

const MAX_LISTED = 5;

export function readCell(text: string): number | string | null {
  return text.trim() === '' ? null : (readTypedNumber(text) ?? text);
}

const unbracketed = (text: string): string => text.trim().replace(/^\[(.*)\]$/s, '$1');

export function readListCell(text: string): (number | string)[] {
  return unbracketed(text)
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map((item) => readTypedNumber(item) ?? item);
}

export function cellText(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (Array.isArray(value))
    return value.map((item) => (item === null ? 'null' : cellText(item))).join(', ');
  return typeof value === 'string' ? value : JSON.stringify(value);
}

export const isFromSpreadsheet = (text: string): boolean =>
  /[\r\n]/.test(text.trim()) || text.includes('\t');

function itemsOf(text: string): string[] {
  // Blank lines at the end are the clipboard's; one elsewhere is a missing value.
  const column = text.trimEnd();
  if (column.trimStart().startsWith('['))
    return unbracketed(column)
      .split(/\s*,\s*|\s+/)
      .filter(Boolean);
  return column === '' ? [] : column.split(/[\r\n]/.test(column) ? /\r\n|[\r\n]/ : '\t');
}

/**
 * Reads a spreadsheet's column or row, or a list in square brackets. @throws Error with a message
 * for the user
 */
export function readColumn(text: string): number[] {
  const items = itemsOf(text);
  if (items.length === 0) throw new Error('Pasted array is empty.');
  const values = items.map(readTypedNumber);
  const unread = items.flatMap((item, index) =>
    values[index] === undefined ? [{ item, index }] : [],
  );
  if (unread.length === 0) return values as number[];

  const listed = unread
    .slice(0, MAX_LISTED)
    .map(({ item, index }) => `${index}: ${item.slice(0, 30)}`);
  const causes = [
    unread.some(({ item }) => hasDecimalComma(item)) &&
      `Decimal commas are not read. ${DECIMAL_COMMA}, and no thousands separator.`,
    unread.some(({ item }) => item.includes('\t')) && 'Copy one column at a time.',
    unread.some(({ item }) => item.trim() === '') && 'A line is blank.',
  ];
  const rest = unread.length > MAX_LISTED ? ', ...' : '';
  throw new Error(
    [`Failed to parse pasted array: [${listed.join(', ')}${rest}]`, ...causes]
      .filter(Boolean)
      .join(' '),
  );
}

/** Cells in rows of equal length, where a blank cell is null. */
export type Grid = (number | null)[][];

/** Reads a spreadsheet's row or block. @throws Error with a message for the user */
export function readGrid(text: string): Grid {
  const rows = tsvParseRows(text.replace(/[\r\n]+$/, ''));
  return rows.map((cells, row) => {
    if (cells.length !== rows[0].length)
      throw new Error(`Row ${row + 1} has ${cells.length} cells, and row 1 has ${rows[0].length}.`);
    return cells.map((cell, column) => {
      const value = readCell(cell);
      if (typeof value !== 'string') return value;
      const advice = hasDecimalComma(cell)
        ? `${DECIMAL_COMMA}, and no thousands separator.`
        : 'Copy the numbers alone, without headings or units.';
      throw new Error(
        `Row ${row + 1}, column ${column + 1}: “${cell.slice(0, 30)}” is not a number. ${advice}`,
      );
    });
  });
}
