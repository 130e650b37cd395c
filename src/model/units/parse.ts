/** Reads units as people write them: `keV`, `10^19 m^-3`, `1 / meter ** 3`, `A.m-2`, `msec`. */

/** The electronvolt and the radian count as dimensions, so that neither is dropped unnoticed. */
export const BASES = ['m', 'kg', 's', 'A', 'K', 'eV', 'rad'] as const;

/** The unit is `mantissa` × 10^`decade` of its bases. Keeping the two apart keeps prefixes exact. */
export interface Unit {
  mantissa: number;
  decade: number;
  powers: number[];
}

type Powers = Partial<Record<(typeof BASES)[number], number>>;

const unit = (powers: Powers, decade = 0, mantissa = 1): Unit => ({
  mantissa,
  decade,
  powers: BASES.map((base) => powers[base] ?? 0),
});

const ONE = unit({});

function times(left: Unit, right: Unit, power = 1): Unit {
  return {
    mantissa: left.mantissa * right.mantissa ** power,
    decade: left.decade + right.decade * power,
    powers: left.powers.map((own, i) => own + right.powers[i] * power),
  };
}

/** The first spelling is the symbol, whose case matters. The others match in any case, and as plurals. */
const KNOWN_UNITS: [spellings: string, unit: Unit][] = [
  ['m meter metre', unit({ m: 1 })],
  ['g gram', unit({ kg: 1 }, -3)],
  ['s sec second', unit({ s: 1 })],
  ['min minute', unit({ s: 1 }, 0, 60)],
  ['h hr hour', unit({ s: 1 }, 0, 3600)],
  ['day day', unit({ s: 1 }, 0, 86_400)],
  ['Hz hz hertz', unit({ s: -1 })],
  ['A amp ampere', unit({ A: 1 })],
  ['K kelvin', unit({ K: 1 })],
  ['eV ev electronvolt', unit({ eV: 1 })],
  ['rad rad radian', unit({ rad: 1 })],
  ['deg deg degree', unit({ rad: 1 }, 0, Math.PI / 180)],
  ['N newton', unit({ kg: 1, m: 1, s: -2 })],
  ['J joule', unit({ kg: 1, m: 2, s: -2 })],
  ['erg erg', unit({ kg: 1, m: 2, s: -2 }, -7)],
  ['W watt', unit({ kg: 1, m: 2, s: -3 })],
  ['Pa pascal', unit({ kg: 1, m: -1, s: -2 })],
  ['bar bar', unit({ kg: 1, m: -1, s: -2 }, 5)],
  ['Torr torr', unit({ kg: 1, m: -1, s: -2 }, 0, 101_325 / 760)],
  ['C coulomb', unit({ A: 1, s: 1 })],
  ['V volt', unit({ kg: 1, m: 2, s: -3, A: -1 })],
  ['Ω ohm', unit({ kg: 1, m: 2, s: -3, A: -2 })],
  ['S siemens', unit({ kg: -1, m: -2, s: 3, A: 2 })],
  ['H henry', unit({ kg: 1, m: 2, s: -2, A: -2 })],
  ['Wb wb weber', unit({ kg: 1, m: 2, s: -2, A: -1 })],
  ['Vs vsec', unit({ kg: 1, m: 2, s: -2, A: -1 })],
  ['Mx maxwell', unit({ kg: 1, m: 2, s: -2, A: -1 }, -8)],
  ['T tesla', unit({ kg: 1, s: -2, A: -1 })],
  ['G gauss', unit({ kg: 1, s: -2, A: -1 }, -4)],
  ['cc cc', unit({ m: 3 }, -6)],
  ['% percent', unit({}, -2)],
  ['# particle electron turn', ONE],
];
const UNITS_BY_SYMBOL = new Map(
  KNOWN_UNITS.map(([spellings, value]) => [spellings.split(' ')[0], value]),
);
const UNITS_BY_NAME = new Map(
  KNOWN_UNITS.flatMap(([spellings, value]) =>
    spellings
      .split(' ')
      .slice(1)
      .map((name) => [name, value] as const),
  ),
);

/** These take no prefix, or `ph/s` would be picohours a second instead of photons. */
const WITHOUT_PREFIX = new Set(
  ['min', 'h', 'day', 'deg', 'erg', 'cc', '%', '#'].map((symbol) => UNITS_BY_SYMBOL.get(symbol)),
);

const pairs = (list: string): [string, string][] =>
  list.split(/\s+/).map((pair) => pair.split(':') as [string, string]);

const PREFIXES = pairs(
  `:0 G:9 M:6 k:3 K:3 c:-2 m:-3 u:-6 μ:-6 n:-9 p:-12
   giga:9 mega:6 kilo:3 centi:-2 milli:-3 micro:-6 mu:-6 nano:-9 pico:-12`,
);

/** These spellings in the wrong case can mean only one thing. `MW` and `mW` both exist, so `mw` is absent. */
const MISCASED = new Map(
  pairs(
    `MS:ms Ms:ms MSEC:ms Msec:ms US:us Us:us USEC:us NS:ns M:m CM:cm Cm:cm MM:mm Mm:mm a:A ka:kA
     v:V kv:kV w:W kw:kW j:J kj:kJ pa:Pa PA:Pa vs:Vs At:A kAt:kA MAt:MA`,
  ),
);

function parseWord(written: string): Unit | undefined {
  const word = MISCASED.get(written) ?? written;
  for (const [prefix, decade] of PREFIXES) {
    const isSpelled = prefix.length > 1;
    if (!(isSpelled ? word.toLowerCase() : word).startsWith(prefix)) continue;
    const rest = word.slice(prefix.length);
    const name = rest.toLowerCase();
    const found =
      UNITS_BY_SYMBOL.get(rest) ??
      UNITS_BY_NAME.get(name) ??
      UNITS_BY_NAME.get(name.replace(/s$/, ''));
    if (found && !(prefix && WITHOUT_PREFIX.has(found)))
      return times(found, unit({}, Number(decade)));
  }
  return undefined;
}

const DIMENSIONLESS = /^(-+|1|none|unitless|dimensionless|normali[sz]ed|norm\.?|ratio|fraction)$/i;

/** Rewrites superscripts, TeX and words such as "per" in the one notation that the parser reads. */
function tidy(text: string): string {
  return text
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, '^$&')
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .replace(/\s+since\s.*/i, '')
    .replace(/\\mu\s*/g, 'μ')
    .replace(/\\(mathrm|rm|text|,)|[${}[\]]/g, '')
    .replace(/\\(cdot|times)|[·⋅×]|(?<![a-z])x(?=\s*1)/gi, ' ')
    .replace(/(electron|kilo|mega|milli|micro|nano)[ _-]*(?=electron|volt|amp|sec|watt)/gi, '$1')
    .replace(/\bcubic[ _](\w+)/gi, '$1^3')
    .replace(/\bsquare[ _](\w+)/gi, '$1^2')
    .replace(/\bper\b|_per_/gi, '/')
    .replaceAll('**', '^')
    .replace(/\^\(([^)]*)\)/g, '^$1')
    .replace(/(?<=[a-z])[-_](?=[a-z])/gi, ' ')
    .replace(/\bTm(?=\^?2)/, 'T m')
    .replace(/\bAm(?=\^?-2)/, 'A m')
    .trim();
}

const NUMBER_PATTERN = /^(\d+\.?\d*|\.\d+)(?:[ed]([+-]?\d+))?(?:\s*\^\s*([+-]?\d+))?/i;
const WORD_PATTERN = /^([\p{L}%#]+)/u;
const POWER_PATTERN = /^(?:\s*\^\s*|)([+-]?\d+(?:\.[05](?!\d))?)/;

/** Returns undefined for anything that is not wholly understood. */
export function parseUnit(text: string): Unit | undefined {
  let rest = tidy(text);
  if (DIMENSIONLESS.test(rest)) return ONE;
  if (rest === '' || rest.length > 100) return undefined;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    const match = pattern.exec(rest);
    if (match) rest = rest.slice(match[0].length);
    return match;
  };

  function factor(): Unit | undefined {
    const number = take(NUMBER_PATTERN);
    if (number) {
      const [, digits, exponent, power = '1'] = number;
      // "10e19" is written for 1e19 as often as for 1e20.
      if (Number(digits) === 0 || (digits === '10' && exponent)) return undefined;
      const value = digits === '10' ? unit({}, 1) : unit({}, Number(exponent ?? 0), Number(digits));
      return times(ONE, value, Number(power));
    }
    const isGroup = take(/^\(/) !== null;
    const base = isGroup ? product() : parseWord(take(WORD_PATTERN)?.[1] ?? '');
    if (!base || (isGroup && !take(/^\)/))) return undefined;
    return times(ONE, base, Number(take(POWER_PATTERN)?.[1] ?? 1));
  }

  function product(): Unit | undefined {
    let result = ONE;
    while (take(/^(?:[\s*]|\.(?!\d))*/) && rest !== '' && !rest.startsWith(')')) {
      const divides = take(/^\/\s*/) !== null;
      const next = factor();
      if (!next) return undefined;
      result = times(result, next, divides ? -1 : 1);
    }
    return result;
  }

  const result = product();
  const size = result ? result.mantissa * 10 ** result.decade : NaN;
  return rest === '' && size > 0 && Number.isFinite(size) ? result : undefined;
}
