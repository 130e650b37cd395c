/** Writes numbers with their units, as physicists do. */

const PREFIXES = new Map(
  Object.entries({ '-12': 'p', '-9': 'n', '-6': 'µ', '-3': 'm', 3: 'k', 6: 'M', 9: 'G' }),
);

/** This matches the units whose first symbol takes a prefix and has no exponent of its own. */
const PREFIXABLE = /^(s|m|A|V|T|W|J|eV|Pa|Wb|Hz|N|Ω)($|[/ ])/;

export const withMinus = (text: string): string => text.replace(/^-/, '−');

/** The power of ten to divide values of this size by, and the unit that they then have. */
export function scaledUnit(size: number, unit: string): { exponent: number; unit: string } {
  const bare = unit === '1' ? '' : unit;
  if (size === 0 || (size >= 0.02 && size < 1e4)) return { exponent: 0, unit: bare };
  const power = Math.floor(Math.log10(size) + 1e-12);
  const thousands = Math.floor(power / 3) * 3;
  const prefix = PREFIXES.get(String(thousands));
  if (prefix && PREFIXABLE.test(unit) && !(unit === 's' && power > 0))
    return { exponent: thousands, unit: prefix + unit };
  return { exponent: power, unit: `10^${power} ${bare}`.trimEnd() };
}

/** Writes six significant digits, or as many more as tell values `resolution` apart. */
export function formatNumber(value: number, resolution = Infinity): string {
  const needed = Math.ceil(Math.log10(Math.abs(value) / resolution)) + 1;
  return String(Number(value.toPrecision(Math.min(17, Math.max(6, needed || 0)))));
}

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

/** Writes a unit with Unicode superscripts, for plain strings where `unitText` cannot be used. */
export function formatUnit(unit: string): string {
  if (unit === '1') return '';
  return unit.replaceAll(
    /\^([-−]?)(\d+)/g,
    (_, minus: string, digits: string) =>
      (minus ? '⁻' : '') + digits.replaceAll(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]),
  );
}

export function formatQuantity(value: number, unit: string, resolution = Infinity): string {
  if (!Number.isFinite(value)) return 'no value';
  // Epoch times are read as they are stored.
  const scaled =
    unit === 's' && value >= 1 ? { exponent: 0, unit } : scaledUnit(Math.abs(value), unit);
  const factor = 10 ** scaled.exponent;
  const digits = withMinus(formatNumber(value / factor, resolution / factor));
  return `${digits}${scaled.unit.startsWith('10^') ? '×' : ' '}${formatUnit(scaled.unit)}`.trimEnd();
}
