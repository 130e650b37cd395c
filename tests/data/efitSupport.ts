import { writeFileSync } from 'node:fs';
import { openEfitSeries } from '../../src/data/efit/series.ts';
import { openGraph } from '../../src/data/graphs/openGraph.ts';
import { recogniseLayout } from '../../src/data/layouts/recognise.ts';
import { mapAutomatically } from '../../src/data/mapping/automatic.ts';
import { OpenFiles } from '../../src/data/openFiles.ts';
import { OpenFile } from '../../src/data/sources/openFile.ts';
import { findTemplate } from '../../src/model/graphs/catalogue.ts';
import { scratchPath } from '../support/hdf5.ts';

/** Maps a file, and returns functions that read its graphs in the units that are served. */
function graphsOf(file: OpenFile) {
  const mappings = mapAutomatically(file);
  const open = (key: string) =>
    openGraph(file, { graph: findTemplate(key)!, mapping: mappings[key] });
  const traces = (key: string) => open(key).traces.map((trace) => trace.read({ limit: 1e4 }));
  const frame = (key: string, index = 0) => open(key).frames.read(index, 1)[0];
  return {
    file,
    keys: Object.keys(mappings),
    axes: (key: string) => open(key).axes,
    times: (key: string) => open(key).frames.times(),
    traces,
    value: (key: string) => traces(key)[0].y[0],
    frame,
    line: (key: string, index = 0) => frame(key, index).series[0],
  };
}

export function textFile(text: string | Uint8Array): string {
  const path = scratchPath('text');
  writeFileSync(path, text);
  return path;
}

const files = new OpenFiles();

export const openText = (text: string | Uint8Array) => files.open(textFile(text));

export const graphsOfText = (text: string | Uint8Array) => graphsOf(openText(text));

export function graphsOfSeries(texts: Record<string, string>) {
  const members = Object.entries(texts).map(([name, text]) => ({
    name,
    read: () => Buffer.from(text),
  }));
  const container = openEfitSeries(members);
  return graphsOf(new OpenFile(container, recogniseLayout(container)));
}
