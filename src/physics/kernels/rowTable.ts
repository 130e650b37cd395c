import { type Kernels, kernelMemory, padded } from './kernelMemory.ts';

/**
 * A dense matrix whose products, over any choice of its rows, run in SIMD. Its entries are rounded
 * to single precision once; the products are in double, so they add no noise to an iteration.
 */
export class RowTable {
  readonly columns: number;
  readonly #width: number;
  readonly #kernels: Kernels;
  readonly #table: Float32Array;
  readonly #chosen: Int32Array;
  readonly #perRow: Float64Array;
  readonly #perColumn: Float64Array;

  constructor(rows: number, columns: number) {
    this.columns = columns;
    this.#width = padded(columns);
    const memory = kernelMemory({
      table: (rows * this.#width) / 2,
      chosen: rows,
      perRow: rows,
      perColumn: columns,
    });
    this.#kernels = memory.kernels;
    this.#table = new Float32Array(
      memory.table.buffer,
      memory.table.byteOffset,
      rows * this.#width,
    );
    this.#chosen = new Int32Array(memory.chosen.buffer, memory.chosen.byteOffset, padded(rows));
    this.#perRow = memory.perRow;
    this.#perColumn = memory.perColumn.subarray(0, columns);
  }

  /** A writable view of one row. */
  row(index: number): Float32Array {
    return this.#table.subarray(index * this.#width, index * this.#width + this.columns);
  }

  /** Writes `values[k]` into row `rows[k]`. */
  setColumn(column: number, rows: Int32Array, values: Float64Array): void {
    for (let k = 0; k < rows.length; k++) this.#table[rows[k] * this.#width + column] = values[k];
  }

  /** The first `columns` of Σₖ weights[k] · row(rows[k] + shift). The result is overwritten by the next product. */
  combine(
    rows: Int32Array,
    weights: Float64Array,
    shift = 0,
    columns = this.columns,
  ): Float64Array {
    const table = this.#table;
    const chosen = this.#chosen;
    const perRow = this.#perRow;
    const perColumn = this.#perColumn;
    const count = this.#choose(rows);
    perRow.set(weights);
    perRow.fill(0, rows.length, count);
    this.#kernels.combineRows(
      table.byteOffset + shift * this.#width * table.BYTES_PER_ELEMENT,
      this.#width,
      padded(columns),
      chosen.byteOffset,
      perRow.byteOffset,
      count,
      perColumn.byteOffset,
    );
    return perColumn.subarray(0, columns);
  }

  /** row(rows[k]) · vector for each k. The result is overwritten by the next product. */
  dot(rows: Int32Array, vector: Float64Array | Float32Array): Float64Array {
    const table = this.#table;
    const chosen = this.#chosen;
    const perRow = this.#perRow;
    const perColumn = this.#perColumn;
    const count = this.#choose(rows);
    perColumn.set(vector);
    this.#kernels.dotRows(
      table.byteOffset,
      this.#width,
      chosen.byteOffset,
      perColumn.byteOffset,
      count,
      perRow.byteOffset,
    );
    return perRow.subarray(0, rows.length);
  }

  #choose(rows: Int32Array): number {
    const count = padded(rows.length);
    this.#chosen.set(rows);
    this.#chosen.fill(rows[0], rows.length, count);
    return count;
  }
}
