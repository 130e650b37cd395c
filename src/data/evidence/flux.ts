/**
 * Holds the flux graphs of a file against each other and against its plasma current. Writers often
 * label Wb/rad as Wb, or the reverse, and these checks settle that factor of 2π.
 */
import { API_NAMES } from '../../model/graphs/apiNames.ts';
import type { MappingItem, StoredMapping } from '../../model/graphs/mapping.ts';
import { conversion } from '../../model/units/convert.ts';
import { spanOf } from '../graphs/arrays.ts';
import { templateUnit } from '../mapping/servedUnit.ts';
import { enclosedCurrent, surfaceAround } from './ampere.ts';
import { inUnit, roughly, type Check, type Claim, type Objection } from './claim.ts';
import { mainItemOf, median } from './sample.ts';
import { GraphsAtTimes, slicesOf, type EquilibriumSlice } from './slices.ts';

const TURN = 2 * Math.PI;

/** These say by what factor Ampère's law may miss. A unit that the file states gets more credit. */
const MARGINS = {
  stated: { relabel: 1.15, doubt: 30 },
  assumed: { relabel: 1.5, doubt: 4 },
};
/** A stored level may differ from the map by this share of the flux inside the plasma. */
const MAX_LEVEL_MISFIT = 0.1;
/** The separatrix itself is open at its X-point, so the current is measured just inside it. */
const TRACED_SURFACE = 0.98;

const isWithin = (ratio: number, margin: number): boolean => ratio < margin && ratio > 1 / margin;

/** Returns the factor that turns the stored numbers of an item into a unit. */
function factorOf({ source_unit }: MappingItem, unit: string): number {
  const { times = NaN, over = NaN } = conversion(source_unit, unit) ?? {};
  return times / over;
}

/** Finds the unit in which the same stored numbers mean `factor` times as much. */
function rescaled({ graph, mapping: { items } }: Claim, factor: number, why: string): Objection {
  const item = mainItemOf(graph, items);
  const served = templateUnit(graph, 'value');
  const wanted = factorOf(item, served) * factor;
  const unit =
    [served, served.replace(/\(?Wb\/rad\)?/, 'Wb')].find((source_unit) =>
      isWithin(factorOf({ ...item, source_unit }, served) / wanted, 1 + 1e-9),
    ) ?? `${Number(wanted.toPrecision(12))} ${served}`;
  return {
    reason: `${why} shows that ${item.source} is in ${unit}, not in ${item.source_unit}.`,
    mended: inUnit(items, [API_NAMES.value, 'y_err'], unit),
    isSettled: true,
  };
}

/** Without a stored outline, the boundary is traced at the stored level, if that agrees with the map. */
function boundaryOf(slice: EquilibriumSlice, levels: GraphsAtTimes): EquilibriumSlice['boundary'] {
  const { grid, time, axis, boundary, fluxOnAxis } = slice;
  if (boundary || !axis) return boundary;
  const onAxis = levels.value('PSI_AXIS', time);
  const span = levels.value('PSI_BOUNDARY', time) - onAxis;
  const agrees = Math.abs(onAxis - fluxOnAxis) < MAX_LEVEL_MISFIT * Math.abs(span);
  return agrees ? surfaceAround(grid, axis, onAxis + TRACED_SURFACE * span) : undefined;
}

/** Returns, for a few times, the current that the map holds divided by the file's plasma current. */
export function currentRatios(claim: Omit<Claim, 'graph'>): number[] {
  const graphs = new GraphsAtTimes(claim.file, claim.known);
  const levels = new GraphsAtTimes(claim.file, claim.unreviewed);
  return slicesOf(claim.file, claim.mapping, graphs)
    .map((slice) => {
      const boundary = boundaryOf(slice, levels);
      return boundary
        ? enclosedCurrent(slice.grid, boundary) / graphs.value('IP', slice.time)
        : NaN;
    })
    .filter((ratio) => Number.isFinite(ratio) && ratio !== 0);
}

function isNormalised({ file, mapping, known }: Claim): boolean {
  const slices = slicesOf(file, mapping, new GraphsAtTimes(file, known));
  const isUnitSpan = ({ fluxOnAxis, fluxOnBoundary }: EquilibriumSlice): boolean =>
    Math.abs(Math.min(fluxOnAxis, fluxOnBoundary)) < 0.02 &&
    Math.abs(Math.max(fluxOnAxis, fluxOnBoundary) - 1) < 0.02;
  return slices.length > 0 && slices.every(isUnitSpan);
}

const ampereLaw: Check = (claim) => {
  const { source, unit_assumed } = mainItemOf(claim.graph, claim.mapping.items);
  const margins = unit_assumed ? MARGINS.assumed : MARGINS.stated;
  const ratios = currentRatios(claim).map(Math.abs);
  const typical = median(ratios);
  if (isWithin(typical, MARGINS.stated.relabel)) return undefined;
  if (unit_assumed && isNormalised(claim)) {
    return {
      reason: `${source} runs from 0 to 1 across the plasma, so it seems to be normalised.`,
    };
  }
  if (ratios.length === 0) return undefined;
  const excess = [TURN, 1 / TURN].find((factor) =>
    ratios.every((ratio) => isWithin(ratio / factor, margins.relabel)),
  );
  if (excess) return rescaled(claim, 1 / excess, "Ampère's law, with the file's plasma current,");
  if (isWithin(typical, margins.doubt)) return undefined;
  return {
    reason: `By Ampère's law, ${source} holds ${roughly(typical)} times the file's plasma current. Check the units of both.`,
  };
};

/** Returns the factor by which the map's label was found to be wrong. */
function mapCorrection({ known, unreviewed }: Claim): { factor: number; unit?: string } {
  const [before, after] = [unreviewed, known].map((mappings) =>
    mappings('MEP')?.items.find(({ variable }) => variable === API_NAMES.value),
  );
  if (!before || before.source !== after?.source) return { factor: 1 };
  const factor = factorOf(after, 'Wb/rad') / factorOf(before, 'Wb/rad');
  return { factor, unit: before.source_unit };
}

/** A flux that has the label of the map shares its fault. */
function labelFactor(claim: Claim): number {
  const { factor, unit } = mapCorrection(claim);
  return mainItemOf(claim.graph, claim.mapping.items).source_unit === unit ? factor : 1;
}

/** Returns a stored level and the map's own flux at the same place, for one slice. */
type LevelReader = (own: GraphsAtTimes, slice: EquilibriumSlice) => [stored: number, map: number];

const LEVEL_READERS: Record<string, LevelReader> = {
  PSI_AXIS: (own, { time, fluxOnAxis }) => [own.value('PSI_AXIS', time), fluxOnAxis],
  PSI_BOUNDARY: (own, { time, fluxOnBoundary }) => [
    own.value('PSI_BOUNDARY', time),
    fluxOnBoundary,
  ],
};

function fluxInPlasma({ grid, fluxOnAxis, fluxOnBoundary }: EquilibriumSlice): number {
  const [min, max] = spanOf(grid.values)!;
  return Math.abs(fluxOnBoundary - fluxOnAxis) || (max - min) / 2;
}

/** Returns a function that gives a level's misfit against the map if it is multiplied by a factor. */
function misfitOf({ file, known }: Claim, key: string, mapping: StoredMapping | undefined) {
  const map = known('MEP');
  const own = new GraphsAtTimes(file, () => mapping);
  const slices = map ? slicesOf(file, map, new GraphsAtTimes(file, known)) : [];
  const pairs = slices.map((slice) => [...LEVEL_READERS[key](own, slice), fluxInPlasma(slice)]);
  return (factor: number): number =>
    median(pairs.map(([stored, onMap, span]) => Math.abs(stored * factor - onMap) / span));
}

const levelOnMap: Check = (claim) => {
  const { graph, mapping, unreviewed } = claim;
  const item = mainItemOf(graph, mapping.items);
  const own = graph.key in LEVEL_READERS ? misfitOf(claim, graph.key, mapping) : () => NaN;
  // A level near zero fits with any factor, so the levels that have one label are judged together.
  const others = Object.keys(LEVEL_READERS)
    .filter((key) => key !== graph.key && unreviewed(key))
    .filter((key) => mainItemOf(graph, unreviewed(key)!.items).source_unit === item.source_unit)
    .map((key) => misfitOf(claim, key, unreviewed(key)));
  const expected = labelFactor(claim);
  const firstFitting = (misfits: (typeof own)[]): number | undefined =>
    [expected, 1, TURN, 1 / TURN].find((factor) =>
      misfits.every((misfit) => !(misfit(factor) > MAX_LEVEL_MISFIT)),
    );
  const factor =
    firstFitting([own, ...others]) ?? (own(expected) > MAX_LEVEL_MISFIT ? NaN : expected);
  if (Number.isNaN(factor)) {
    const place = graph.key === 'PSI_AXIS' ? 'at the magnetic axis' : 'along the boundary';
    return { reason: `${item.source} is not the value that the flux map has ${place}.` };
  }
  return factor === 1 ? undefined : rescaled(claim, factor, 'The flux map');
};

/** The profile may belong to another equilibrium of the file, so it only follows the map's label. */
const fluxProfile: Check = (claim) => {
  const factor = labelFactor(claim);
  return factor === 1 ? undefined : rescaled(claim, factor, 'The flux map');
};

/** p′ and FF′ are derivatives by the file's own flux, so they share a fault of its label. */
const perFlux: Check = (claim) => {
  const { factor, unit = '' } = mapCorrection(claim);
  const { source_unit } = mainItemOf(claim.graph, claim.mapping.items);
  const hasSameLabel = /rad/i.test(source_unit) === /rad/i.test(unit);
  return factor !== 1 && hasSameLabel ? rescaled(claim, 1 / factor, 'The flux map') : undefined;
};

export const FLUX_CHECKS: Record<string, Check> = {
  MEP: ampereLaw,
  PSI_AXIS: levelOnMap,
  PSI_BOUNDARY: levelOnMap,
  PSI_SEPARATRIX: levelOnMap,
  PSI_PROFILE: fluxProfile,
  PPRIME: perFlux,
  FFPRIME: perFlux,
};
