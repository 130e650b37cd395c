/** A dump of one of ST40's MDSplus trees has an array for each node, such as `BPPROBE.P101.B`. */
import type { Container } from '../containers/container.ts';
import type { SignalItem } from '../mapping/apiItems.ts';
import type { Layout, Proposal } from '../sources/openFile.ts';
import { assumed, withUnit } from './refine.ts';

/**
 * Each pattern captures the name of a signal. The Rogowski coils (`ROG`) are left out, because each
 * encloses its own mixture of plasma, coils and vessel.
 */
const FAMILIES: [graph: string, node: RegExp, unit: string][] = [
  ['PROBES', /^\/BPPROBE\.(?!ALL\.)(\w+)\.B$/, 'T'],
  // The loops give the whole flux, and not the flux per radian.
  ['FLUX_LOOPS', /^\/FLOOP\.(?!ALL\.)(\w+)\.PSI$/, 'Wb'],
  ['COIL_CURRENTS', /^\/PF\.(?!ALL\.)(\w+)\.I$/, 'A'],
];

const nodesOf = (container: Container): string[] =>
  [...container.children('/')].map((name) => `/${name}`);

function unitOf(path: string): string | undefined {
  return path === '/TIME' ? 's' : FAMILIES.find(([, node]) => node.test(path))?.[2];
}

export const st40: Layout = {
  name: 'ST40 MDSplus',
  matches: (container) =>
    container.entry('/TIME') !== undefined &&
    nodesOf(container).some((path) => FAMILIES.some(([, node]) => node.test(path))),
  refine: (source) => withUnit(source, () => assumed(unitOf(source.path))),
  *propose(file): Iterable<Proposal> {
    const shape = file.usable('/TIME')?.shape.join();
    for (const [graph, node] of FAMILIES) {
      const signals = nodesOf(file.container).flatMap((source): SignalItem[] => {
        const name = node.exec(source)?.[1];
        const isTrace = name && shape && file.usable(source)?.shape.join() === shape;
        return isTrace ? [{ variable: 'value', source, series_names: [name] }] : [];
      });
      if (signals.length > 0)
        yield { graph, items: [{ variable: 'time', source: '/TIME' }, ...signals] };
    }
  },
};
