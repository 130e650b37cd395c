/** EFIT's m-file holds each magnetic measurement beside the value that the fit computes for it. */
import { MAX_SERIES } from '../limits.ts';
import type { SignalItem } from '../mapping/apiItems.ts';
import type { Layout, OpenFile, Proposal } from '../sources/openFile.ts';
import type { SourceArray } from '../sources/sourceArray.ts';
import { hasVariables } from './namedVariables.ts';
import { assumed, withUnit } from './refine.ts';

interface Measurement {
  measured: string;
  computed: string;
  /** The file states a unit only for its time. */
  unit: string;
  /** Names one of several channels, which the file only counts. */
  channel?: (number: number) => string;
}

const MEASUREMENTS: Record<string, Measurement[]> = {
  IP: [{ measured: '/plasma', computed: '/cpasma', unit: 'A' }],
  DIAMAGNETIC_FLUX: [{ measured: '/diamag', computed: '/cdflux', unit: 'Wb' }],
  PROBES: [{ measured: '/expmpi', computed: '/cmpr2', unit: 'T', channel: (n) => `Probe ${n}` }],
  FLUX_LOOPS: [
    { measured: '/silopt', computed: '/csilop', unit: 'Wb/rad', channel: (n) => `Loop ${n}` },
  ],
  COIL_CURRENTS: [
    {
      measured: '/fccurt',
      computed: '/ccbrsp',
      unit: 'A',
      channel: (n) => `F-coil ${n} (A-turns)`,
    },
    { measured: '/eccurt', computed: '/cecurr', unit: 'A', channel: (n) => `E-coil ${n}` },
  ],
};

const UNITS = new Map([
  ['/time', 'ms'],
  ...Object.values(MEASUREMENTS)
    .flat()
    .flatMap(({ measured, computed, unit }) =>
      [measured, computed].map((path) => [path, unit] as const),
    ),
]);

const MAX_INSPECTED_TIMES = 2000;

/** EFIT writes zeros for a diagnostic that it was not given. */
function hasValues({ shape: [times, ...channels], read }: SourceArray): boolean {
  const count = [Math.min(times, MAX_INSPECTED_TIMES), ...channels];
  return read({ start: count.map(() => 0), count }).some(Boolean);
}

function itemsOf(
  file: OpenFile,
  parts: Measurement[],
  kind: 'measured' | 'computed',
): SignalItem[] {
  return parts.flatMap(({ channel, [kind]: path }): SignalItem[] => {
    const source = file.usable(path);
    const axes: SignalItem['axes'] = channel ? ['time', 'series'] : ['time'];
    const length = source?.shape[1] ?? 1;
    if (source?.shape.length !== axes.length || length > MAX_SERIES || !hasValues(source))
      return [];
    const names = Array.from({ length }, (_, i) => (channel ? channel(i + 1) : 'measured'));
    const computed = channel ? names.map((name) => `${name}, computed`) : ['computed'];
    return [
      {
        variable: 'value',
        source: path,
        axes,
        series_names: kind === 'measured' ? names : computed,
      },
    ];
  });
}

export const efitMeasurements: Layout = {
  name: 'EFIT m-file',
  matches: (container) => hasVariables(container, 'time expmpi cmpr2 silopt csilop'),
  refine: (source) => withUnit(source, () => assumed(UNITS.get(source.path))),
  *propose(file): Iterable<Proposal> {
    const time: SignalItem = { variable: 'time', source: '/time', axes: ['time'] };
    for (const [graph, parts] of Object.entries(MEASUREMENTS)) {
      const measured = itemsOf(file, parts, 'measured');
      if (measured.length > 0) yield { graph, items: [time, ...measured] };
      const computed = itemsOf(file, parts, 'computed');
      if (computed.length === 0) continue;
      const doubt = `${computed[0].source} holds what the fit computed, and not what was measured.`;
      yield { graph, items: [time, ...computed], doubt };
    }
  },
};
