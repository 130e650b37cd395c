/** Holds the values of a graph against what a tokamak can have. */
import { API_GEOMETRY_NAMES, API_NAMES } from '../../model/graphs/apiNames.ts';
import { isGeometry, isMap, kindOf } from '../../model/graphs/kinds.ts';
import type { Variable } from '../../model/graphs/template.ts';
import { conversion, convertInPlace } from '../../model/units/convert.ts';
import { spanOf } from '../graphs/arrays.ts';
import { openMapping } from '../graphs/signals.ts';
import { inUnit, roughly, type Check, type Claim, type Objection } from './claim.ts';
import { mainItemOf, quantile, sampleOf } from './sample.ts';

/** The bounds are magnitudes in the graph's own unit. They are wide, to admit every real machine. */
interface PlausibleRange {
  /** The largest value must reach this. */
  min?: number;
  /** Where the file states no unit, smaller values are likelier to be in another one. */
  minWithoutUnit?: number;
  /** The median must not pass this, so a spike does not count. */
  max: number;
  isPositive?: boolean;
  /** The units in which people also store the quantity. The first that fits is suggested. */
  units?: string[];
}

const TEMPERATURE = { minWithoutUnit: 30, max: 1e6, isPositive: true, units: ['keV', 'K'] };
const DENSITY = {
  min: 1e10,
  minWithoutUnit: 1e16,
  max: 1e24,
  isPositive: true,
  units: ['1e19 m^-3', 'cm^-3'],
};
const POWER = { minWithoutUnit: 100, max: 1e10, units: ['MW'] };
/** The largest machines that are planned have a major radius of about 9 m. */
const LENGTH = { max: 30, units: ['cm', 'mm'] };
const SAFETY_FACTOR = { max: 1000 };

const RANGES: Record<string, PlausibleRange> = {
  IP: { minWithoutUnit: 2000, max: 1e8, units: ['MA', 'kA'] },
  TE: TEMPERATURE,
  TI: TEMPERATURE,
  TE_AXIS: TEMPERATURE,
  TI_AXIS: TEMPERATURE,
  NE: DENSITY,
  NI: DENSITY,
  NE_AVG: DENSITY,
  NE_VOLUME: DENSITY,
  P_OHM: POWER,
  P_AUX: POWER,
  P_NBI: POWER,
  P_EC: POWER,
  P_IC: POWER,
  P_RAD: POWER,
  W: { minWithoutUnit: 10, max: 1e10, isPositive: true, units: ['MJ'] },
  TAU_E: { max: 30, units: ['ms'] },
  BT: { max: 100, units: ['gauss'] },
  VLOOP: { max: 1e4 },
  Q: SAFETY_FACTOR,
  Q0: SAFETY_FACTOR,
  Q95: SAFETY_FACTOR,
  LI: { max: 20, isPositive: true },
  BETA_P: { max: 100 },
  BETA_T: { max: 1 },
  BETA_N: { max: 50 },
  ZEFF: { min: 0.9, max: 80, isPositive: true },
  KAPPA: { min: 0.3, max: 20, isPositive: true },
  DELTA: { max: 1.5 },
  DIVERTED: { max: 1, isPositive: true },
  VOLUME: { max: 2e4, units: ['cm^3'] },
  A_MINOR: { ...LENGTH, max: 6, isPositive: true },
  R_AXIS: { ...LENGTH, isPositive: true },
  R_GEO: { ...LENGTH, isPositive: true },
  R_CENTROID: { ...LENGTH, isPositive: true },
  Z_AXIS: LENGTH,
  Z_CENTROID: LENGTH,
};

const VALUES: Variable[] = [API_NAMES.value, 'y_err'];

interface Magnitudes {
  typical: number;
  largest: number;
}

/** Zeros are left out, because they stand for the time before and after a discharge. */
function magnitudesOf(values: Float64Array): Magnitudes {
  const sizes = values.filter(Boolean).map(Math.abs).sort();
  return { typical: quantile(sizes, 0.5), largest: quantile(sizes, 1) };
}

function holdAgainst(
  { graph, mapping: { items } }: Claim,
  range: PlausibleRange,
  { typical, largest }: Magnitudes,
  variables: Variable[],
): Objection | undefined {
  const item = items.find(({ variable }) => variable === variables[0])!;
  const served = graph.variables.find(({ variable }) => variable === item.variable)!.unit;
  const { min = 0, minWithoutUnit = min, max, units = [] } = range;
  const least = item.unit_assumed ? minWithoutUnit : min;
  if (!(largest < least || typical > max)) return undefined;

  const size =
    `${roughly(largest < least ? largest : typical)} ${served.replace(/^1$/, '')}`.trim();
  const fault = `${item.source} would be about ${size}, which is too ${largest < least ? 'small' : 'large'} to trust.`;
  const likelier = units.find((other) => {
    const change = conversion(other, item.source_unit);
    const [peak] = change ? convertInPlace(Float64Array.of(largest), change) : [];
    return peak >= minWithoutUnit && peak <= max / 3;
  });
  if (!likelier) return { reason: fault };
  return {
    reason: `${fault} It may be in ${likelier}.`,
    mended: inUnit(items, variables, likelier),
  };
}

/** No plasma has had a toroidal beta of 1 for long, and few have passed this. */
const MAX_LIKELY_BETA = 0.5;

function betaInPerCent(
  { graph, mapping: { items } }: Claim,
  values: Float64Array,
): Objection | undefined {
  const { source, source_unit } = mainItemOf(graph, items);
  const high = quantile(values, 0.9);
  const isFraction = conversion(source_unit, '1')?.over === 1;
  if (!isFraction || !(high > MAX_LIKELY_BETA && high < 100)) return undefined;
  return {
    reason: `${source} reaches ${roughly(high)}, so it seems to be in per cent.`,
    mended: inUnit(items, VALUES, '%'),
    isSettled: high > 1,
  };
}

/** Finds a grid in centimetres that is read as one in metres. */
function gridSize(claim: Claim): Objection | undefined {
  const [{ arrays }] = openMapping(claim.file, claim.graph, claim.mapping.items).signals;
  const [, largest = NaN] = spanOf(arrays.r!.read(['r'], { time: [0, 1] })) ?? [];
  const sizes = { typical: largest, largest };
  return holdAgainst(claim, LENGTH, sizes, [API_NAMES.r, API_NAMES.z]);
}

export const plausibleValues: Check = (claim) => {
  const { file, graph, mapping } = claim;
  const kind = kindOf(graph);
  const { source } = mainItemOf(graph, mapping.items);
  const { values, isWhole } = sampleOf(file, graph, mapping.items);
  // A limited plasma rightly has no X-point at any time.
  if (values.length === 0 && isWhole && kind.drawnAs !== 'points') {
    return { reason: `${source} holds nothing but missing values.`, isHopeless: true };
  }
  if (isMap(kind)) return gridSize(claim);
  if (isGeometry(kind)) {
    const radii = magnitudesOf(values.filter((r) => r > 0));
    return holdAgainst(claim, LENGTH, radii, [API_GEOMETRY_NAMES.r, API_GEOMETRY_NAMES.z]);
  }
  const range = RANGES[graph.key];
  if (!range) return undefined;
  if (range.isPositive && quantile(values, 0.9) < 0) {
    return { reason: `${source} is negative, which this quantity cannot be.` };
  }
  const perCent = graph.key === 'BETA_T' ? betaInPerCent(claim, values) : undefined;
  return perCent ?? holdAgainst(claim, range, magnitudesOf(values), VALUES);
};
