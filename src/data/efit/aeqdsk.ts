/** Reads an A-EQDSK, which holds the scalars of equilibria. The values have the names of EFIT's manual. */
import { DataError } from '../errors.ts';
import { reportProgress } from '../supervision.ts';
import { NumberReader } from './numberReader.ts';
import { unitsByName, type Slice } from './slice.ts';

const words = (list: string): string[] => list.trim().split(/\s+/);

const BEFORE_CHORDS = words(`
  tsaisq rcencm bcentr pasmat  cpasma rout zout aout  eout doutu doutl vout
  rcurrt zcurrt qsta betat  betap ali oleft oright  otop obott qpsib vertn`);
const AFTER_CHORDS = words(`
  shearb bpolav s1 s2  s3 qout olefs orighs  otops sibdry areao wplasm
  terror elongm qqmagx cdflux  alpha rttt psiref xndnt  rseps1 zseps1 rseps2 zseps2
  sepexp obots btaxp btaxv  aaq1 aaq2 aaq3 seplim  rmagx zmagx simagx taumhd
  betapd betatd wplasmd diamag  vloopt taudia qmerci tavem`);
const SIGNALS = words('csilop cmpr2 ccbrsp eccurt');
/** Each version of EFIT has added to these, and versions differ in what comes after them. */
const AFTER_SIGNALS = words(`
  pbinj rvsin zvsin rvsout  zvsout vsurfa wpdot wbdot  slantu slantl zuperts chipre
  cjor95 pp95 ssep yyy2  xnnc cprof oring cjor0  fexpan qqmin chigamt ssi01`);

const UNITS = unitsByName({
  cm: `rcencm rout zout aout rcurrt zcurrt oleft oright otop obott olefs orighs otops obots rseps1
    zseps1 rseps2 zseps2 sepexp aaq1 aaq2 aaq3 seplim rmagx zmagx rvsin zvsin rvsout zvsout ssep`,
  'cm^2': 'areao',
  'cm^3': 'vout',
  '%': 'betat betatd',
  1: 'eout doutu doutl delta qsta betap betapd betan ali qpsib qout elongm qqmagx qqmin diverted',
  A: 'pasmat cpasma',
  T: 'bcentr bpolav btaxp btaxv cmpr2',
  'T m': 'rbt',
  J: 'wplasm wplasmd',
  W: 'pbinj wpdot wbdot',
  V: 'vloopt vsurfa',
  Wb: 'cdflux diamag',
  ms: 'taumhd taudia tavem',
});

/** EFIT writes −999 or −89 for what it did not find, and then may scale that to another unit. */
const NOT_FOUND = [-999, -99_900, -8900, -0.999e-3];
const MAX_CHORDS = 99;

/** The line after the date has the shot and the number of times. The times follow it, in ms. */
const SHOT_LINE = /^[ \t]*(\d+)(?:[ \t]+\d+)?[ \t]*[\r\n]\s{0,40}(?=[+-]?\d*\.\d)/m;
/**
 * Each slice starts with its time, two error flags, the place that limits the plasma, the counts of
 * vertical and radial interferometer chords, and whether q on axis was fixed.
 */
const FLAG_LINE =
  /^[ \t*]{0,20}(?<time>[+-]?\d*\.\d*(?:e[+-]\d+)?|\*)[ \t]+(?<jflag>\d+)[ \t]+(?<lflag>\d+)[ \t]+(?:(?<limloc>[A-Z]{2,3})[ \t]+|(?=\d+ +\d+ +(?:CLC|FIX)))(?<mco2v>\d+)[ \t]+(?<mco2r>\d+).*/gim;
/** Files from before 1997 lack this line. Their signals cannot be told apart, and are not read. */
const SIGNAL_COUNTS = /\s*(\d+)[ \t]+(\d+)[ \t]+(\d+)[ \t]+(\d+)[ \t]*(?=[\r\n])/y;
const LATE_COUNTS = /\s*(?=[^*]{1,300}[\r\n] *\d+ +\d+ +\d+ +\d+ *[\r\n])/y;
const BEFORE_A_REAL = /\s*(?=[+-]?\d*\.\d|\*{10}|nan)/iy;

/** Tells from the start of a text whether it is an A-EQDSK. */
export function isAeqdsk(head: string): boolean {
  const shotLine = SHOT_LINE.exec(head.slice(0, 400));
  if (!shotLine) return false;
  const reader = new NumberReader(head, shotLine.index + shotLine[0].length);
  const flags = head.search(FLAG_LINE);
  // Nothing but the times may lie between the two lines.
  while (reader.position < flags && reader.next() !== undefined) reader.skipSpace();
  return flags > shotLine.index && reader.position >= flags;
}

const found = (value: number): number =>
  NOT_FOUND.some((mark) => Math.abs(value / mark - 1) < 1e-6) ? NaN : value;

function readScalars(reader: NumberReader, names: string[]): Record<string, number> {
  const scalars: Record<string, number> = {};
  for (const name of names) {
    reader.skipSpace();
    // A whole number here is one of the counts, which a missing line has moved up.
    if (!reader.match(BEFORE_A_REAL)) throw reader.fault(name);
    scalars[name] = found(reader.take(1, name)[0]);
  }
  return scalars;
}

/** Reads the length and the line-averaged density of each chord. A chord that is unused has zeros. */
function readChords(reader: NumberReader, counts: { v: number; r: number }) {
  return Object.entries(counts).flatMap(([direction, count]) => {
    if (count > MAX_CHORDS) {
      throw new DataError('too_large', `The file has ${count} chords; the limit is ${MAX_CHORDS}.`);
    }
    return Object.entries({ rco2: 'cm', dco2: 'cm^-3' }).flatMap(([stem, unit]) =>
      Array.from(reader.take(count, stem + direction), (value, chord) => ({
        name: `${stem}${direction}${chord + 1}`,
        value: value > 0 ? value : NaN,
        unit,
      })),
    );
  });
}

function readSignals(reader: NumberReader): Slice['values'] {
  const counts = reader.match(SIGNAL_COUNTS);
  if (!counts && reader.match(LATE_COUNTS)) throw reader.fault('the counts of the signals');
  if (!counts) return {};
  const values: Slice['values'] = {};
  SIGNALS.forEach((name, i) => (values[name] = reader.take(Number(counts[i + 1]), name)));
  for (const name of AFTER_SIGNALS) {
    if (!reader.match(BEFORE_A_REAL)) break;
    Object.assign(values, readScalars(reader, [name]));
  }
  return values;
}

/** Returns the usual quantities that the file gives only in parts. */
function derived(scalars: Record<string, number>, limloc = ''): Record<string, number> {
  const { rcencm, bcentr, rout, aout, betat, cpasma, doutu, doutl } = scalars;
  // EFIT's β_t refers to the vacuum field at the geometric centre.
  const field = (bcentr * rcencm) / rout;
  const isLimited = /^(IN|OUT|TOP|BOT)$/i.test(limloc);
  return {
    rbt: (bcentr * rcencm) / 100,
    delta: (doutu + doutl) / 2,
    // β_N = β_t [%] a [m] B [T] / I_p [MA]
    betan: Math.abs((betat * (aout / 100) * field) / (cpasma / 1e6)),
    diverted: /^(SN[TB]|DN)$/i.test(limloc) ? 1 : isLimited ? 0 : NaN,
  };
}

function readSlice(reader: NumberReader, flags: Record<string, string>): Slice {
  const before = readScalars(reader, BEFORE_CHORDS);
  const chords = readChords(reader, { v: Number(flags.mco2v), r: Number(flags.mco2r) });
  const after = readScalars(reader, AFTER_CHORDS);
  // Wrong counts of chords would move every later value, and would leave some on this line.
  if (!reader.match(/[ \t]*(?=[\r\n]|$)/y)) throw reader.fault('the end of the line after tavem');
  return {
    values: {
      failed: Number(Number(flags.jflag) === 0 || Number(flags.lflag) > 0),
      ...before,
      ...Object.fromEntries(chords.map(({ name, value }) => [name, value])),
      ...after,
      ...readSignals(reader),
      ...derived(before, flags.limloc),
    },
    units: { ...UNITS, ...Object.fromEntries(chords.map(({ name, unit }) => [name, unit])) },
  };
}

/** The slices may share one header, or each have their own, as when files are joined end to end. */
export function* readAeqdsk(text: string): Iterable<Slice> {
  let shot: number | undefined;
  let times = new NumberReader('');
  let end = 0;
  for (const flags of text.matchAll(FLAG_LINE)) {
    reportProgress();
    const before = text.slice(end, flags.index);
    const header = SHOT_LINE.exec(before);
    if (header) {
      shot = Number(header[1]) || undefined;
      times = new NumberReader(before, header.index + header[0].length);
    }
    // From 10 s on, the time overflows its columns on the line of flags.
    const milliseconds = [Number(flags.groups!.time), times.next()].find(Number.isFinite);
    const reader = new NumberReader(text, flags.index + flags[0].length);
    const slice = readSlice(reader, flags.groups!);
    end = reader.position;
    yield { ...slice, shot, time: milliseconds === undefined ? undefined : milliseconds / 1000 };
  }
}
