/** A FreeGS file holds one equilibrium. It states no units, but uses SI with flux per radian. */
import { posix } from 'node:path';
import type { Container } from '../containers/container.ts';
import { MAX_SERIES, MAX_VALUES_PER_REPLY } from '../limits.ts';
import type { SignalItem } from '../mapping/apiItems.ts';
import type { Layout, OpenFile, Proposal } from '../sources/openFile.ts';
import {
  readAll,
  readFirst,
  sizeOf,
  sourceInMemory,
  type SourceArray,
} from '../sources/sourceArray.ts';
import { inUnit } from './arithmetic.ts';
import { assumed, withLastLabels, withUnit } from './refine.ts';

/** FreeGS leaves out the second i. Some of its forks have mended the spelling. */
const ROOTS = ['/equilbrium', '/equilibrium'];

const UNITS: [RegExp, string][] = [
  [/psi$/, 'Wb/rad'],
  [/\/current$/, 'A'],
  [/[/_][RZ](s?(min|max)?|_1D)$/, 'm'],
];

const rootOf = (container: Container): string | undefined =>
  ROOTS.find((root) => ['psi', 'R_1D', 'Z_1D'].every((name) => container.entry(`${root}/${name}`)));

/** A circuit has a row for each of its coils, which carries the circuit's current times a multiplier. */
function circuitCurrent(circuit: string, file: OpenFile): Float64Array | undefined {
  const currents = file.usable(`${circuit}/coil/current`);
  const multipliers = file.usable(`${circuit}/multiplier`);
  if (!currents || !multipliers || sizeOf(currents) > MAX_SERIES) return undefined;
  if (sizeOf(multipliers) !== sizeOf(currents)) return undefined;
  const factors = readAll(multipliers);
  const row = factors.findIndex((factor) => factor !== 0);
  return Float64Array.of(readAll(currents)[row] / factors[row]);
}

/** The wall is a polygon, whose first corner is not repeated in the file. */
function closedWall(path: string, file: OpenFile): Float64Array | undefined {
  const corners = file.usable(path);
  if (!corners || sizeOf(corners) > MAX_VALUES_PER_REPLY) return undefined;
  const isOpen = ['R', 'Z'].some((part) => {
    const own = file.usable(path.slice(0, -1) + part);
    return own && sizeOf(own) === sizeOf(corners) && readAll(own).at(-1) !== readFirst(own);
  });
  return Float64Array.from([...readAll(corners), ...(isOpen ? [readFirst(corners)] : [])]);
}

function derive(path: string, file: OpenFile): SourceArray | undefined {
  const [, stored, what] = /^(.+) (current|closed)$/.exec(path) ?? [];
  if (!stored || !file.container.entry(stored)) return undefined;
  const isCurrent = what === 'current';
  const values = isCurrent ? circuitCurrent(stored, file) : closedWall(stored, file);
  if (!values) return undefined;
  const source = sourceInMemory(path, values, isCurrent ? [] : [values.length]);
  return inUnit(source, assumed(isCurrent ? 'A' : 'm'));
}

function coilCurrents(group: string, file: OpenFile): SignalItem[] {
  return [...file.container.children(group)].slice(0, MAX_SERIES).flatMap((name) => {
    const coil = posix.join(group, name);
    const source = [`${coil}/current`, `${coil} current`].find((path) =>
      Number.isFinite(file.number(path)),
    );
    return source ? { variable: 'value', source, series_names: [name] } : [];
  });
}

export const freegs: Layout = {
  name: 'FreeGS',
  matches: (container) => rootOf(container) !== undefined,
  refine(source) {
    const measured = withUnit(source, () =>
      assumed(UNITS.find(([name]) => name.test(source.path))?.[1]),
    );
    return source.shape.length === 2 ? withLastLabels(measured, ['R', 'Z']) : measured;
  },
  derive,
  *propose(file): Iterable<Proposal> {
    const root = rootOf(file.container);
    yield {
      graph: 'MEP',
      items: [
        { variable: 'value', source: `${root}/psi` },
        { variable: 'r', source: `${root}/R_1D` },
        { variable: 'z', source: `${root}/Z_1D` },
      ],
    };
    yield { graph: 'IP', items: [{ variable: 'value', source: `${root}/current` }] };
    yield { graph: 'COIL_CURRENTS', items: coilCurrents(`${root}/tokamak/coils`, file) };
    if (!file.container.entry(`${root}/tokamak/wall_R`)) return;
    yield {
      graph: 'TCL',
      items: [
        { variable: 'r', source: `${root}/tokamak/wall_R closed`, series_names: ['wall'] },
        { variable: 'z', source: `${root}/tokamak/wall_Z closed` },
      ],
    };
  },
};
