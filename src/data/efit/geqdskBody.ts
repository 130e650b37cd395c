/** Reads the arrays of a G-EQDSK. Only the size of the grid says where each of them ends. */
import { attempt, DataError } from '../errors.ts';
import type { Grid } from '../graphs/frames.ts';
import { formatCount } from '../limits.ts';
import { reportProgress } from '../supervision.ts';
import { levelMisfit, MAX_LEVEL_MISFIT, settleLevels, type Outline } from './fluxLevels.ts';
import { HEADER_LENGTH, headerOf, type Header } from './geqdskHeader.ts';
import type { GridSize } from './geqdskTitle.ts';
import { MAX_MAP_POINTS } from './limits.ts';
import { NumberReader } from './numberReader.ts';

export interface Body {
  header: Header;
  profiles: Record<'fpol' | 'pres' | 'ffprim' | 'pprime' | 'qpsi', Float64Array>;
  map: Grid;
  boundary: Outline;
  limiter: Outline;
  /** The position in the text of what follows, such as EFIT's namelists. */
  end: number;
}

/** The line after q counts the points of the boundary and of the limiter, in five columns each. */
const COUNTS = /(\d{1,5})(?:[\s,]+(\d+)|(\d{5}))(?:[ \t]+\d+(?=[ \t]*[\r\n]))?(?=[\s,])/y;
const COUNTS_OF_NOTHING = /0[ \t,]+0$/y;
const ZEROS_TO_END_OF_LINE = /(?:[ \t]+0\.0*(?:[ed]\+?0+)?){1,4}[ \t]*(?=[\r\n])/iy;
/** A grid whose size is not given is taken to be no more elongated than this. */
const MAX_SIZE_RATIO = 4;

export const evenlySpaced = (start: number, span: number, length: number): Float64Array =>
  Float64Array.from({ length }, (_, i) => start + (span * i) / (length - 1));

/** Writers pad an outline with points at (0, 0), and give a single point for none. */
function readOutline(reader: NumberReader, count: number, part: string): Outline {
  const pairs = reader.take(2 * count, part);
  reader.match(ZEROS_TO_END_OF_LINE);
  const points = Math.ceil((pairs.findLastIndex((value) => value !== 0) + 1) / 2);
  const column = (offset: number): Float64Array =>
    Float64Array.from({ length: points > 1 ? points : 0 }, (_, i) => pairs[2 * i + offset]);
  return { r: column(0), z: column(1) };
}

function readCounts(reader: NumberReader, { nw, nh }: GridSize): [number, number] {
  reader.skipSpace();
  const counts = reader.match(COUNTS);
  if (counts) return [Number(counts[1]), Number(counts[2] ?? counts[3])];
  if (reader.match(COUNTS_OF_NOTHING) || !reader.match(/(?=[\d.+*-])/y)) return [0, 0];
  throw reader.fault(`the counts of outline points, which follow a grid of ${nw} × ${nh}`);
}

/** @param isPadded Each array fills its last line with zeros, which a Fortran reader passes over. */
function readSized(text: string, start: number, size: GridSize, isPadded = false): Body {
  const { nw, nh } = size;
  if (nw * nh > MAX_MAP_POINTS) {
    throw new DataError(
      'too_large',
      `The grid has ${nw} × ${nh} points; the limit is ${formatCount(MAX_MAP_POINTS)}.`,
    );
  }
  reportProgress();
  const reader = new NumberReader(text, start);
  function array(count: number, part: string): Float64Array {
    const values = reader.take(count, part);
    if (isPadded) reader.match(ZEROS_TO_END_OF_LINE);
    return values;
  }
  const header = headerOf(array(HEADER_LENGTH, 'the header'));
  const [fpol, pres, ffprim, pprime] = ['F', 'pressure', 'FF′', 'p′'].map((name) =>
    array(nw, `the profile of ${name}`),
  );
  const values = array(nw * nh, `the flux map of ${nw} × ${nh} points`);
  const qpsi = array(nw, 'the profile of q');
  const [boundaryPoints, limiterPoints] = readCounts(reader, size);
  const boundary = readOutline(reader, boundaryPoints, 'the boundary');
  const limiter = readOutline(reader, limiterPoints, 'the limiter');
  const { rleft, rdim, zmid, zdim } = header.box;
  if (!(rdim > 0 && zdim > 0) || Number.isNaN(rleft + zmid)) {
    throw new DataError('damaged_file', 'The header gives the grid no width, height or position.');
  }
  const r = evenlySpaced(rleft, rdim, nw);
  const z = evenlySpaced(zmid - zdim / 2, zdim, nh);
  const profiles = { fpol, pres, ffprim, pprime, qpsi };
  const map: Grid = { kind: 'map', r, z, values };
  return { header, profiles, map, boundary, limiter, end: reader.position };
}

/** Lists the sizes for which the arrays have as many numbers as the text has before its outlines. */
function sizesByCount(text: string, start: number): GridSize[] {
  const reader = new NumberReader(text, start);
  let count = -HEADER_LENGTH;
  for (; !reader.match(COUNTS) && reader.next() !== undefined; count++) reader.skipSpace();
  const longest = Math.floor(Math.sqrt(Math.max(0, count) * MAX_SIZE_RATIO));
  // The map and the five profiles have nw (nh + 5) numbers.
  return Array.from({ length: longest }, (_, i) => ({ nw: i + 1, nh: count / (i + 1) - 5 })).filter(
    ({ nw, nh }) => Number.isInteger(nh) && Math.max(nw, nh) <= MAX_SIZE_RATIO * Math.min(nw, nh),
  );
}

/** People delete the first line for readers that trip over it. Only the right size fits the levels. */
function readUnsized(text: string, start: number): Body {
  const fitting = sizesByCount(text, start).filter((size) => {
    const body = attempt(() => readSized(text, start, size));
    if (body instanceof DataError) return false;
    const levels = settleLevels(body.header, body.map, body.boundary);
    return levelMisfit(levels, body.map, body.boundary) < MAX_LEVEL_MISFIT;
  });
  if (fitting.length === 1) return readSized(text, start, fitting[0]);
  throw new DataError(
    'ambiguous_file',
    'The first line of this G-EQDSK does not give the size of the grid. End it with three integers, such as "0 129 129".',
  );
}

/** Reads the body with the first of the sizes that fits it. The likeliest size gives the error. */
export function readBody(text: string, start: number, sizes: GridSize[]): Body {
  if (sizes.length === 0) return readUnsized(text, start);
  const errors: DataError[] = [];
  for (const isPadded of [false, true]) {
    for (const size of sizes) {
      const body = attempt(() => readSized(text, start, size, isPadded));
      if (!(body instanceof DataError)) return body;
      errors.push(body);
    }
  }
  throw errors[0];
}
