/** Reads a G-EQDSK, which holds one equilibrium. The values have the names of EFIT's manual. */
import { DataError } from '../errors.ts';
import { settleLevels } from './fluxLevels.ts';
import { evenlySpaced, readBody, type Body } from './geqdskBody.ts';
import { findStart } from './geqdskHeader.ts';
import { cocosIn, sizesIn, stampIn } from './geqdskTitle.ts';
import { unitsByName, type Slice, type Stamp } from './slice.ts';

export interface Geqdsk extends Slice {
  title: string;
  cocos?: number;
  /** The map is ψ as [Z, R]. */
  map: { shape: number[]; values: Float64Array };
}

/** The format fixes these units. Flux is per radian in most files only, so it has no unit here. */
const UNITS = unitsByName({
  m: 'r z rcentr rmaxis zmaxis rbbbs zbbbs rlim zlim',
  A: 'current',
  T: 'bcentr',
  'T m': 'fpol rbt',
  Pa: 'pres',
  1: 'psi_n qpsi q0 q95',
});

/** R B_t of the header and F at the boundary are the same quantity, and agree within this share. */
const MAX_FIELD_MISMATCH = 0.05;
const ANOTHER_TITLE = / \d+ +\d+ +\d+ *\r?\n(?:[ +-]\d\.\d{9}[ed][+-]\d\d){5}\r?\n/i;

const isZero = (profile: Float64Array): boolean => profile.every((value) => value === 0);
const isFlat = (profile: Float64Array): boolean => profile.every((value) => value === profile[0]);

/** Writers put zeros for a profile that they lack. Zeros count where the related profile agrees. */
function withoutPlaceholders({ fpol, pres, ffprim, pprime, qpsi }: Body['profiles']) {
  const real = (profile: Float64Array, mayBeZero: boolean): Float64Array =>
    isZero(profile) && !mayBeZero ? profile.map(() => NaN) : profile;
  return {
    fpol: real(fpol, false),
    pres: real(pres, isZero(pprime)),
    ffprim: real(ffprim, isFlat(fpol)),
    pprime: real(pprime, isFlat(pres)),
    qpsi: real(qpsi, false),
  };
}

/** Interpolates a profile linearly at ψ_N = 0.95. */
function at95(profile: Float64Array): number {
  const place = 0.95 * (profile.length - 1);
  const below = Math.floor(place);
  return profile[below] + (place - below) * (profile[below + 1] - profile[below]);
}

/** Returns R B_t in vacuum [T m]. Where the header is not of this equilibrium, F says what is. */
function vacuumRbt({ rcentr, bcentr }: Body['header'], fpol: Float64Array): number {
  const edge = fpol[fpol.length - 1];
  const mismatch = Math.abs(Math.abs((rcentr * bcentr) / edge) - 1);
  return (mismatch > MAX_FIELD_MISMATCH ? edge : rcentr * bcentr) || edge;
}

/** From 10 s on, the time overflows its columns in EFIT's title, but its namelist has it too. */
function stampOf(title: string, rest: string): Stamp {
  const milliseconds = title.includes('*ms') && /\bITIME\s*=\s*(\d+)/i.exec(rest)?.[1];
  return { ...stampIn(title), ...(milliseconds && { time: Number(milliseconds) / 1000 }) };
}

export function readGeqdsk(text: string): Geqdsk {
  const start = findStart(text);
  if (!start) throw new DataError('damaged_file', 'The file does not start as a G-EQDSK does.');
  const body = readBody(text, start.position, sizesIn(start.title));
  const { header, map, boundary, limiter } = body;
  const rest = text.slice(body.end);
  if (ANOTHER_TITLE.test(rest)) {
    throw new DataError(
      'ambiguous_file',
      'The file holds several G-EQDSKs, one after another. Upload them together as separate files.',
    );
  }
  const { rmaxis, zmaxis, simag, sibry } = settleLevels(header, map, boundary);
  const profiles = withoutPlaceholders(body.profiles);
  const hasPlasma = simag !== sibry;
  return {
    ...stampOf(start.title, rest),
    // A slice of a string would keep the whole text in memory.
    title: Buffer.from(start.title.trim()).toString(),
    cocos: cocosIn(start.title),
    map: { shape: [map.z.length, map.r.length], values: map.values },
    units: UNITS,
    values: {
      r: map.r,
      z: map.z,
      psi_n: evenlySpaced(0, 1, map.r.length),
      current: hasPlasma ? header.current || NaN : header.current,
      rcentr: header.rcentr,
      bcentr: header.bcentr || NaN,
      rbt: vacuumRbt(header, profiles.fpol),
      rmaxis: rmaxis > 0 ? rmaxis : NaN,
      zmaxis: rmaxis > 0 ? zmaxis : NaN,
      simag: hasPlasma ? simag : NaN,
      sibry: hasPlasma ? sibry : NaN,
      ...profiles,
      q0: profiles.qpsi[0] || NaN,
      q95: at95(profiles.qpsi),
      rbbbs: boundary.r,
      zbbbs: boundary.z,
      rlim: limiter.r,
      zlim: limiter.z,
    },
  };
}
