/** These quantities have no node of their own in a file, and are computed from those that do. */
import type { SourceArray } from '../../sources/sourceArray.ts';
import { combined, inUnit, picked, transformed } from '../arithmetic.ts';
import { commonTimes, onCommonTimes } from './channelTimes.ts';
import { valuesOf, type DataEntry } from './dataEntry.ts';
import { GLOBALS, MAP_ROOT, SLICE } from './dictionary.ts';
import { chooseMaps } from './maps.ts';
import { conductorOutlines, wallOutlines } from './outlines.ts';

/** In a contour tree, 0 is a minimum of the flux, 1 a saddle and 2 a maximum. */
const SADDLE = 1;

/** Returns R or Z of the magnetic axis, which is the tree's first node, or of its nth X-point. */
function criticalPoint(entry: DataEntry, point: string, part: string): SourceArray | undefined {
  const nodes = `${SLICE}/contour_tree/node[]`;
  const source = entry.stored(`${nodes}/${part}`);
  const typeSource = entry.stored(`${nodes}/critical_type`);
  const types = valuesOf(typeSource);
  if (source?.shape.length !== 2 || typeSource?.shape.length !== 2 || !types) return undefined;
  const [slices, count] = typeSource.shape;
  const choices = Array.from({ length: slices }, (_, slice) => {
    const own = [...types.subarray(slice * count, (slice + 1) * count)];
    if (point === 'magnetic_axis') return [0, 2].includes(own[0]) ? 0 : -1;
    const saddles = own.flatMap((type, node) => (type === SADDLE ? node : []));
    return saddles[Number(point.at(-1)) - 1] ?? -1;
  });
  return picked(source, choices);
}

/** ψ_N = (ψ − ψ_axis) / (ψ_boundary − ψ_axis) */
function normalisedFlux(entry: DataEntry, grid: string): SourceArray | undefined {
  const levels = grid.startsWith(SLICE) ? GLOBALS : grid;
  const psi = entry.stored(`${grid}/psi`);
  const axis = entry.stored(`${levels}/psi_axis`) ?? entry.stored(`${levels}/psi_magnetic_axis`);
  const boundary = entry.stored(`${levels}/psi_boundary`);
  if (!psi || !axis || !boundary) return undefined;
  const fromAxis = (flux: SourceArray) => combined(flux, axis, (value, origin) => value - origin);
  const share = combined(fromAxis(psi), fromAxis(boundary), (flux, span) => flux / (span || NaN));
  return inUnit(share, { text: '1' });
}

function scaled(source: SourceArray | undefined, factor: number | undefined, text: string) {
  if (!source || !factor || !Number.isFinite(factor)) return undefined;
  return inUnit(
    transformed(source, (value) => value * factor),
    { text },
  );
}

/** The Dictionary's resistance is ∫ E·j dV / Ip², so that R Ip is the voltage averaged over the current. */
function resistiveVoltage(entry: DataEntry): SourceArray | undefined {
  const resistance = entry.stored(`${GLOBALS}/plasma_resistance`);
  const ip = entry.stored(`${GLOBALS}/ip`);
  if (!resistance || !ip) return undefined;
  return inUnit(
    combined(resistance, ip, (ohms, amperes) => ohms * amperes),
    { text: 'V' },
  );
}

/** δ = (δ_upper + δ_lower) / 2 */
function triangularity(entry: DataEntry, path: string, ending = ''): SourceArray | undefined {
  const upper = entry.stored(`${path}_upper${ending}`);
  const lower = entry.stored(`${path}_lower${ending}`);
  return upper && lower && combined(upper, lower, (a, b) => (a + b) / 2);
}

function resistivity(entry: DataEntry, profiles: string): SourceArray | undefined {
  const conductivity = entry.stored(`${profiles}/conductivity_parallel`);
  const inverse =
    conductivity && transformed(conductivity, (sigma) => (sigma > 0 ? 1 / sigma : NaN));
  return inverse && inUnit(inverse, { text: 'ohm m' });
}

/** Returns the length of an error bar whose field holds the bound that it ends at. */
function errorLength(entry: DataEntry, quantity: string, field: string): SourceArray | undefined {
  const bounds = entry.source(quantity + field);
  const values = entry.source(quantity);
  return bounds && values && combined(bounds, values, (bound, value) => Math.abs(bound - value));
}

type Computation = (entry: DataEntry, ...groups: string[]) => SourceArray | undefined;

/** A computation gets the groups of the pattern that its path matched. */
const COMPUTATIONS: [RegExp, Computation][] = [
  [
    /^pf_active\/outlines\/([rz])$/,
    (entry, part) => conductorOutlines(entry, 'pf_active/coil[]', part),
  ],
  [
    /^pf_passive\/outlines\/([rz])$/,
    (entry, part) => conductorOutlines(entry, 'pf_passive/loop[]', part),
  ],
  [/^(.+)(_error_(?:upper|lower))_length$/, errorLength],
  [/^(.+\/boundary\/triangularity)(\/value)?$/, triangularity],
  [/^(core_profiles\/profiles_1d\[\])\/resistivity_parallel$/, resistivity],
  [/^wall\/(limiter|vessel)\/([rz])$/, wallOutlines],
  [
    /^equilibrium\/time_slice\[\]\/contour_tree\/(magnetic_axis|x_point_[12])\/([rz])$/,
    criticalPoint,
  ],
  [/^(.+\/(?:profiles_1d|grid))\/psi_norm$/, normalisedFlux],
  [/^equilibrium\/time_slice\[\]\/global_quantities\/v_resistive$/, resistiveVoltage],
  [
    /^(tf\/b_field_(?:tor|phi)_vacuum_r)\/b0$/,
    (entry, signal) =>
      scaled(entry.stored(`${signal}/data`), 1 / (entry.number('tf/r0') ?? NaN), 'T'),
  ],
  [
    /^(\w+\/vacuum_toroidal_field)\/r0_b0$/,
    (entry, field) => scaled(entry.stored(`${field}/b0`), entry.number(`${field}/r0`), 'T m'),
  ],
  [
    // The summary's type is 0 for a limited plasma, and has several numbers for diverted ones.
    /^summary\/boundary\/diverted\/value$/,
    (entry) => {
      const types = entry.stored('summary/boundary/type/value');
      return types && transformed(types, (type) => (type >= 0 ? Math.sign(type) : NaN));
    },
  ],
  [
    /^equilibrium\/time_slice\[\]\/(psi|j_tor|j_phi)_map\/(psi|j_tor|j_phi|grid\/dim[12])$/,
    (entry, quantity, node) => {
      const source = entry.stored(`${MAP_ROOT}/${node}`);
      return source && picked(source, chooseMaps(entry, quantity));
    },
  ],
  [
    /^(.+\/channel\[\]\/\w+)\/common_time$/,
    (entry, signal) => commonTimes(entry.stored(`${signal}/time`)),
  ],
  [
    /^(.+\/channel\[\]\/\w+)\/on_common_time\/(data(?:_error_upper|_error_lower)?)$/,
    (entry, signal, node) =>
      onCommonTimes(
        entry.stored(`${signal}/${node}`),
        entry.stored(`${signal}/time`),
        entry.source(`${signal}/common_time`),
      ),
  ],
];

export function computeSource(path: string, entry: DataEntry): SourceArray | undefined {
  const dictionaryPath = path.slice(1).replace(' ', '/');
  if (!/^\/\w+ [\w/[\]]+$/.test(path)) return undefined;
  for (const [pattern, compute] of COMPUTATIONS) {
    const groups = pattern.exec(dictionaryPath)?.slice(1);
    const source = groups && compute(entry, ...groups);
    if (source) return { ...source, path };
  }
  return undefined;
}
