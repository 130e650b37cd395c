/** One table of a text file. Its rows are stored in blocks, within which each column is contiguous. */
import { Column, type Shared } from './column.ts';
import type { Header } from './header.ts';
import type { ValueStore } from './valueStore.ts';

const VALUES_PER_BLOCK = 2 ** 17;

export class Table {
  readonly header: Header | undefined;
  readonly columns: Column[];
  readonly firstLine: number;
  lastLine: number;
  rowCount = 0;
  /** The first column counts the rows, as 1, 2, 3 does. */
  isCounted = true;
  readonly #store: ValueStore;
  readonly #blockRows: number;
  /** The position of each block in the store. */
  readonly #blocks: number[] = [];
  #unstored: Float64Array;
  #firstKey = NaN;
  #lastKey = NaN;

  constructor(
    header: Header | undefined,
    width: number,
    line: number,
    store: ValueStore,
    shared: Shared,
  ) {
    this.header = header;
    this.columns = Array.from({ length: width }, () => new Column(shared));
    this.firstLine = line;
    this.lastLine = line;
    this.#store = store;
    this.#blockRows = Math.floor(VALUES_PER_BLOCK / width);
    this.#unstored = new Float64Array(this.#blockRows * width);
  }

  /** Tells whether a row has a cell for each column, and only empty ones beyond. */
  fits(cells: string[]): boolean {
    const width = this.columns.length;
    return cells.length === width || (cells.length > width && !cells.slice(width).some(Boolean));
  }

  /** Tells whether a value of the first column goes back on the way that the column has taken. */
  startsAgainAt(key: number): boolean {
    return (key - this.#lastKey) * (this.#lastKey - this.#firstKey) < 0;
  }

  add(cells: string[], line: number): void {
    const row = this.rowCount % this.#blockRows;
    for (let i = 0; i < this.columns.length; i++) {
      this.#unstored[i * this.#blockRows + row] = this.columns[i].add(cells[i], line);
    }
    this.#lastKey = this.#unstored[row];
    if (this.rowCount === 0) this.#firstKey = this.#lastKey;
    this.isCounted &&= this.#firstKey <= 1 && this.#lastKey === this.#firstKey + this.rowCount;
    this.lastLine = line;
    this.rowCount++;
    if (row + 1 === this.#blockRows) this.#blocks.push(this.#store.append(this.#unstored));
  }

  /** Stores the last, shorter block. */
  finish(): void {
    const rows = this.rowCount % this.#blockRows;
    this.columns.forEach((_, i) => {
      this.#unstored.copyWithin(i * rows, i * this.#blockRows, i * this.#blockRows + rows);
    });
    this.#blocks.push(this.#store.append(this.#unstored.subarray(0, rows * this.columns.length)));
    this.#unstored = new Float64Array();
  }

  read(column: number, start: number, count: number): Float64Array {
    const values = new Float64Array(count);
    for (let row = start; row < Math.min(start + count, this.rowCount);) {
      const block = Math.floor(row / this.#blockRows);
      const first = block * this.#blockRows;
      const rows = Math.min(this.#blockRows, this.rowCount - first);
      const position = this.#blocks[block] + column * rows + row - first;
      this.#store.read(position, values.subarray(row - start, first + rows - start));
      row = first + rows;
    }
    return values;
  }
}
