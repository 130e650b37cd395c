import { isStream, type IOutput } from '@jupyterlab/nbformat';

const BATCH_MS = 100;

/** Joins what is printed in quick succession, since each output makes the cell redraw its text. */
export function batchOutputs(show: (output: IOutput) => void): {
  add(output: IOutput): void;
  flush(): void;
} {
  const waiting: IOutput[] = [];
  const flush = (): void => waiting.splice(0).forEach((output) => show(output));
  return {
    flush,
    add(output) {
      const last = waiting.at(-1);
      if (!last) setTimeout(flush, BATCH_MS);
      if (last && isStream(last) && isStream(output) && last.name === output.name) {
        last.text = String(last.text) + String(output.text);
      } else waiting.push(output);
    },
  };
}
