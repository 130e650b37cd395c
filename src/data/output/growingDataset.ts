import type { Dataset, Group } from 'h5wasm/node';

type Values = Float64Array | Float32Array;

/** A dataset that gains a row at a time. Rows are held until they fill a chunk. */
export class GrowingDataset {
  readonly dataset: Dataset;
  readonly #rowShape: number[];
  readonly #rowSize: number;
  readonly #pending: Values;
  #written = 0;
  #held = 0;

  /** @param chunk A buffer whose length sets the size of a chunk, and whose type sets the dataset's. */
  constructor(group: Group, name: string, rowShape: number[], chunk: Values) {
    this.#rowShape = rowShape;
    this.#rowSize = rowShape.reduce((a, b) => a * b, 1);
    this.#pending = chunk;
    this.dataset = group.create_dataset({
      name,
      data: chunk.subarray(0, 0),
      shape: [0, ...rowShape],
      maxshape: [null, ...rowShape],
      chunks: [chunk.length / this.#rowSize, ...rowShape],
    });
  }

  get length(): number {
    return this.#written + this.#held;
  }

  add(row: ArrayLike<number>): void {
    this.#pending.set(row, this.#held++ * this.#rowSize);
    if (this.#held * this.#rowSize === this.#pending.length) this.flush();
  }

  flush(): void {
    if (this.#held === 0) return;
    const end = this.length;
    this.dataset.resize([end, ...this.#rowShape]);
    this.dataset.write_slice(
      [[this.#written, end]],
      this.#pending.slice(0, this.#held * this.#rowSize),
    );
    this.#written = end;
    this.#held = 0;
  }

  /** Keeps every other row, starting with the first. */
  halve(): void {
    this.flush();
    this.#written = Math.ceil(this.#written / 2);
    for (let row = 1; row < this.#written; row++) {
      this.dataset.write_slice([[row, row + 1]], this.dataset.slice([[2 * row, 2 * row + 1]]));
    }
    this.dataset.resize([this.#written, ...this.#rowShape]);
  }
}
