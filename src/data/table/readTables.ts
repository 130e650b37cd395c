/** Reads every row of a text file once, and sorts the rows into tables. */
import type { LocalFile } from '../containers/localFile.ts';
import { attempt, DataError } from '../errors.ts';
import { formatCount } from '../limits.ts';
import { splitterFor, usedWidth, type Delimiter } from './cells.ts';
import type { Shared } from './column.ts';
import { headerIn, namesCoordinate, type Header } from './header.ts';
import { MAX_COLUMNS, MAX_HEADING_LINES, pastLimit } from './limits.ts';
import {
  ambiguous,
  hasOpenQuote,
  isComment,
  linesOf,
  piecesOf,
  quoted,
  uncommented,
  type Line,
} from './lines.ts';
import { kindOfCell, plainNumber, readCell } from './numbers.ts';
import type { TableStart } from './start.ts';
import { Table } from './table.ts';
import { ValueStore } from './valueStore.ts';

/** A last row that begins with such a word sums up the others. */
const SUMMARY_WORD =
  /^((grand )?totals?|sum|mean|average|avg|median|min(imum)?|max(imum)?|std|stdev|count|rows|records|samples)\b/i;

class TableReader {
  readonly tables: Table[] = [];
  readonly shared: Shared = { marks: new Set(), labelCount: 0 };
  readonly #store: ValueStore;
  readonly #delimiter: Delimiter;
  readonly #split: (text: string) => string[];
  #table: Table;
  #columnCount = 0;
  /** The comments and lines of text since the last row. */
  #pending: Line[] = [];

  constructor(file: LocalFile, { shape, header, firstLine }: TableStart) {
    if (header instanceof DataError) throw header;
    this.#store = new ValueStore(file);
    this.#delimiter = shape.delimiter;
    this.#split = splitterFor(shape.delimiter);
    this.#table = this.#newTable(header, header?.columns.length ?? shape.width, firstLine);
  }

  #newTable(header: Header | undefined, width: number, line: number): Table {
    this.#columnCount += width;
    if (this.#columnCount > MAX_COLUMNS) throw pastLimit(`${formatCount(MAX_COLUMNS)} columns`);
    this.tables.at(-1)?.finish();
    this.tables.push(new Table(header, width, line, this.#store, this.shared));
    return this.tables.at(-1)!;
  }

  add(line: Line): void {
    if (isComment(line)) {
      // Only the last comments can be a header, so any number of them may follow each other.
      if (this.#pending.length >= MAX_HEADING_LINES && isComment(this.#pending.at(-1)!))
        this.#pending.pop();
      this.#pending.push(line);
      return;
    }
    if (hasOpenQuote(line.text))
      throw ambiguous(line.number, 'opens a quote that is never closed.');
    const cells = this.#split(line.text);
    if (this.#isText(cells)) {
      if (this.#pending.push(line) > MAX_HEADING_LINES) this.#refuseText();
      return;
    }
    if (this.#pending.length > 0) {
      if (!this.#areRemarks(cells)) this.#resume(cells, line.number);
      this.#pending = [];
    }
    if (!this.#table.fits(cells)) throw this.#ragged(cells, line.number);
    this.#table.add(cells, line.number);
  }

  /** Tells whether a line is a title, a header or a footer, and not a row. */
  #isText(cells: string[]): boolean {
    if (!Number.isNaN(plainNumber(cells[0] ?? '')) || this.#table.rowCount === 0) return false;
    if (cells[0] && kindOfCell(cells[0]) === 'number') return false;
    const kinds = cells.map(kindOfCell);
    const isMisplaced = (i: number): boolean =>
      kinds[i] === 'word' &&
      (!this.#table.fits(cells) ||
        (this.#table.columns[i].wordCount === 0 && this.#table.columns[i].numberCount > 0));
    return kinds.includes('number') ? isMisplaced(0) : kinds.some((_, i) => isMisplaced(i));
  }

  /** Tells quickly that the lines before a row are comments within the table, as most are. */
  #areRemarks(cells: string[]): boolean {
    const table = this.#table;
    const firstName = table.header?.columns[0].name || '|';
    return (
      table.fits(cells) &&
      !table.startsAgainAt(readCell(cells[0])?.value ?? NaN) &&
      this.#pending.every(
        (line) =>
          isComment(line) &&
          !/[|[(]/.test(line.text) &&
          !uncommented(line).trim().startsWith(firstName) &&
          !namesCoordinate([uncommented(line).trim()]),
      )
    );
  }

  /** Decides whether the row after some text goes on with the table or begins a new one. */
  #resume(cells: string[], line: number): void {
    const table = this.#table;
    const shape = { delimiter: this.#delimiter, width: cells.length, used: usedWidth(cells) };
    const found = attempt(() => headerIn(this.#pending, shape));
    const header = found instanceof DataError ? undefined : found;
    const isRepeated = header && JSON.stringify(header) === JSON.stringify(table.header);
    // A remark may have as many words as there are columns, so a new table needs another sign too.
    const isNew =
      header !== undefined &&
      header.columns.every(({ name }) => kindOfCell(name) !== 'number') &&
      (header.block !== undefined ||
        !table.fits(cells) ||
        header.columns.some(({ unit }) => unit) ||
        namesCoordinate([header.columns[0].name]) ||
        header.columns[0].name === table.header?.columns[0].name ||
        table.startsAgainAt(readCell(cells[0])?.value ?? NaN));
    if (isRepeated || isNew) this.#checkFooter();
    else this.#refuseText();
    if (isNew && !isRepeated) this.#table = this.#newTable(header, header.columns.length, line);
  }

  #refuseText(): void {
    const text = this.#pending.find((line) => !isComment(line));
    if (text) throw this.#strayText(text);
  }

  /** Text below a table is passed over, unless it is a row whose first cell is faulty. */
  #checkFooter(): void {
    const text = this.#pending.find((line) => !isComment(line));
    const cells = text ? this.#split(text.text) : [];
    const isRow =
      cells.length > 1 &&
      this.#table.fits(cells) &&
      cells.slice(1, this.#table.columns.length).every((cell) => kindOfCell(cell) === 'number');
    if (isRow && !SUMMARY_WORD.test(cells[0]) && !cells[0].endsWith(':'))
      throw this.#strayText(text!);
  }

  #strayText({ number, text }: Line): DataError {
    const problem = `has the text ${quoted(text.trim())} among rows of numbers.`;
    return ambiguous(
      number,
      `${problem} Correct it, or begin the line with # to make it a comment.`,
    );
  }

  #ragged(cells: string[], line: number): DataError {
    const width = this.#table.columns.length;
    const advice =
      cells.length > width && this.#delimiter === ','
        ? 'If a number has a comma in it, remove the comma or save the table with semicolons.'
        : 'Give each column one cell, with NaN for a missing value.';
    return ambiguous(
      line,
      `has ${cells.length === 1 ? 'one cell' : `${cells.length} cells`}, but the table has ${width} in a row. ${advice}`,
    );
  }

  finish(): void {
    this.#checkFooter();
    this.#table.finish();
    for (const column of this.tables.flatMap(({ columns }) => columns)) column.shareMarks();
    for (const { columns, header } of this.tables) {
      columns.forEach((column, i) => {
        column.check(header?.columns[i].name || String(i + 1), this.#delimiter === ';');
      });
    }
  }
}

export function readTables(
  file: LocalFile,
  start: TableStart,
): { tables: Table[]; shared: Shared } {
  const reader = new TableReader(file, start);
  for (const line of linesOf(piecesOf(file))) if (line.number >= start.firstLine) reader.add(line);
  reader.finish();
  return { tables: reader.tables, shared: reader.shared };
}
