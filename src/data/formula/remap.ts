/** Shows a profile against another coordinate, through the equilibrium at the time of each frame. */
import type { Remapping, Term } from '../../model/formula/term.ts';
import { API_NAMES } from '../../model/graphs/apiNames.ts';
import type { Series } from '../../model/graphs/arrays.ts';
import { findTemplate } from '../../model/graphs/catalogue.ts';
import { RADIAL_COORDINATES } from '../../model/graphs/coordinates.ts';
import { attempt, DataError, invalidFormula } from '../errors.ts';
import type { Mappings } from '../export/graphs.ts';
import { graphName } from '../export/refusals.ts';
import { TimeSlice } from '../export/timeSlice.ts';
import { cached } from '../graphs/cache.ts';
import { openGraph } from '../graphs/openGraph.ts';
import { reordered } from '../graphs/order.ts';
import { memoised } from '../memo.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { FluxCoordinates } from './fluxCoordinates.ts';
import { indicesAlong } from './interpolate.ts';
import { sharedClock } from './timeBases.ts';
import { SECONDS, seriesOf, type Framed } from './values.ts';

/** Tracing the surfaces of an equilibrium takes some milliseconds. */
const MAX_FRAMES_AT_ONCE = 16;
/** If this many equilibria, spread over the file, all have no plasma, the file is refused. */
const TRIED_EQUILIBRIA = 9;

export interface EquilibriumSource {
  file: OpenFile;
  mappings: Mappings;
  /** The profile is of this file too. */
  isOwn: boolean;
}

const { psi_n, rho_pol, rho_tor, r_over_a, r, z } = RADIAL_COORDINATES;
/** These mean the same in every file. */
const DEFINITE_LABELS = [psi_n, rho_pol, rho_tor, r_over_a, r, z].map(({ label }) => label);

const unknownCoordinate = (text: string): DataError =>
  invalidFormula(
    `The file does not say which coordinate ${text} has. Choose its kind under Data mapping.`,
  );

/** Gives the equilibria around a time with their weights, or none where the file has no plasma then. */
function equilibriaOf({ file, mappings }: EquilibriumSource, profile: Framed, text: string) {
  const maps =
    mappings.MEP && openGraph(file, { graph: findTemplate('MEP')!, mapping: mappings.MEP });
  if (maps?.kind !== 'frames') {
    throw invalidFormula(
      `The file has no equilibrium. Map ${graphName('MEP')}, or take that of another file.`,
    );
  }
  const times = maps.frames.times() ?? Float64Array.of(0);
  const numbered = memoised((index: number) =>
    cached(
      () =>
        attempt(() => {
          const slice = new TimeSlice(file, mappings, times[index]);
          const isEmpty = times.length > 1 && slice.time !== times[index];
          return isEmpty ? invalidFormula('The map is empty.') : new FluxCoordinates(slice);
        }),
      (found) => (found instanceof DataError ? 1 : found.bytes),
    ),
  );
  const tried = Array.from({ length: TRIED_EQUILIBRIA }, (_, k) =>
    numbered(Math.floor(((k + 0.5) / TRIED_EQUILIBRIA) * times.length)),
  );
  if (tried.every((open) => open() instanceof DataError)) {
    throw invalidFormula(
      `No closed flux surfaces were found in ${graphName('MEP')}. It needs R and Z in metres, no gaps, and a boundary, a limiter or an X-point.`,
    );
  }
  if (times.length > 1) {
    if (!profile.frames.times())
      throw invalidFormula(`${text} has no time, but there are ${times.length} equilibria.`);
    sharedClock(profile.clock, maps.axes[API_NAMES.time] ?? SECONDS, `${text} and the equilibrium`);
  }
  return (time = 0): { coordinates: FluxCoordinates; weight: number }[] => {
    const [index] = times.length > 1 ? indicesAlong(times, Float64Array.of(time)) : [0];
    if (Number.isNaN(index)) return [];
    const around = [...new Set([Math.floor(index), Math.ceil(index)])].map((k) => ({
      coordinates: numbered(k)() as FluxCoordinates,
      weight: 1 - Math.abs(index - k),
    }));
    return around.some(({ coordinates }) => coordinates instanceof DataError) ? [] : around;
  };
}

/** Moves each point to its new places, which may be two. A point that has none is left out. */
function moved({ name, y, error }: Series, places: Float64Array): Series {
  const order = Array.from(places.keys())
    .filter((k) => !Number.isNaN(places[k]))
    .sort((a, b) => places[a] - places[b])
    .filter(
      (k, i, all) =>
        i === 0 || places[k] > places[all[i - 1]] || k % y.length !== all[i - 1] % y.length,
    );
  const points = order.map((k) => k % y.length);
  const bars = error && {
    above: reordered(error.above, points),
    below: reordered(error.below, points),
  };
  return {
    name,
    x: reordered(places, order),
    y: reordered(y, points),
    ...(bars && { error: bars }),
  };
}

export function remapped(
  profile: Framed,
  { text, coordinates: { radial } }: Term,
  { target, line }: Remapping,
  source: EquilibriumSource,
): Framed {
  const { label, unit } = radial!;
  if (label === RADIAL_COORDINATES[target].label) return profile;
  const isDefinite = DEFINITE_LABELS.includes(label ?? '');
  const isLength = label === r.label || label === z.label;
  if (isLength ? unit !== 'm' : !isDefinite && !source.isOwn) throw unknownCoordinate(text);
  if (label === z.label && (line === undefined || target === 'r')) {
    throw invalidFormula(
      `${text} runs along Z, so it needs the R of that line and a flux coordinate, as in remap(${text}, "psi_n", 1.9 [m]).`,
    );
  }

  function through(coordinates: FluxCoordinates, x: Float64Array): Float64Array {
    const levels = coordinates.toLevels(label, x, line);
    if (!levels) throw unknownCoordinate(text);
    if (target === 'r') return coordinates.toRadii(levels, line);
    if (target === 'rho_tor') return coordinates.toRhoTor(levels);
    return target === 'psi_n' ? levels : levels.map((level) => Math.sqrt(Math.max(0, level)));
  }
  const needsNoEquilibrium =
    (label === psi_n.label && target === 'rho_pol') ||
    (label === rho_pol.label && target === 'psi_n');
  const equilibriaAt = needsNoEquilibrium ? undefined : equilibriaOf(source, profile, text);

  function placesOf(x: Float64Array, time: number | undefined): Float64Array {
    if (!equilibriaAt) return x.map((at) => (target === 'psi_n' ? at * at : Math.sqrt(at)));
    const [first = new Float64Array(), second] = equilibriaAt(time).map(({ coordinates, weight }) =>
      through(coordinates, x).map((place) => weight * place),
    );
    return second ? first.map((part, i) => part + second[i]) : first;
  }

  const { frames } = profile;
  return {
    ...profile,
    frames: {
      ...frames,
      valuesPerFrame: frames.valuesPerFrame * (target === 'r' ? 2 : 1),
      maxAtOnce: Math.min(frames.maxAtOnce ?? Infinity, MAX_FRAMES_AT_ONCE),
      fixedCoordinate: undefined,
      read: (start, count) =>
        frames.read(start, count).map((frame, i) => ({
          kind: 'lines',
          series: seriesOf(frame).map((series) =>
            moved(series, placesOf(series.x, frames.times()?.[start + i])),
          ),
        })),
    },
  };
}
