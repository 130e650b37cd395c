import { writeFileSync } from 'node:fs';
import { graphArrays } from '../../src/data/graphs/arrays.ts';
import { openGraph } from '../../src/data/graphs/openGraph.ts';
import { mapAutomatically } from '../../src/data/mapping/automatic.ts';
import { OpenFiles } from '../../src/data/openFiles.ts';
import { findTemplate } from '../../src/model/graphs/catalogue.ts';
import { scratchPath } from '../support/hdf5.ts';

const files = new OpenFiles();

export function textFile(content: string | Uint8Array): string {
  const path = scratchPath('table');
  writeFileSync(path, content);
  return path;
}

const plain = (values: ArrayLike<number> = []) =>
  Array.from(values, (value) => Number(value.toPrecision(12)));
const plainSeries = ({ name, x, y }) => ({ name, x: plain(x), y: plain(y) });

/** Opens and maps a file as a reader thread does, for tests of so many files that uploads would be slow. */
export function opened(path: string) {
  const file = files.open(path);
  const mappings = mapAutomatically(file);
  function arrays(key: string) {
    if (!mappings[key]) throw new Error(`${key} is not mapped.`);
    const request = { graph: findTemplate(key)!, mapping: mappings[key] };
    return graphArrays(openGraph(file, request), { limit: 1e6, count: 100 });
  }
  return {
    file,
    graphs: Object.keys(mappings).sort(),
    axes: (key: string) => arrays(key).axes,
    traces: (key: string) => arrays(key).series.map(plainSeries),
    times: (key: string) => plain(arrays(key).times),
    frames: (key: string) =>
      arrays(key).frames.map((frame) =>
        frame.kind === 'map'
          ? { r: plain(frame.r), z: plain(frame.z), values: plain(frame.values) }
          : frame.series.map(plainSeries),
      ),
  };
}
