/** Masks missing values and scales packed integers, following the CF conventions. */
import type { Attributes } from '../containers/attributes.ts';
import type { StoredArray } from '../containers/container.ts';

const FILL_ATTRIBUTES = ['_FillValue', 'missing_value', 'fill_value', 'fillvalue', 'nodata'];

/** NetCDF leaves these in unwritten values, and IMAS in empty ones, without any attribute. */
const NETCDF_FILL = 9.969_209_968_386_869e36;
const IMAS_FILL = -9e40;
const INTEGER_FILLS = [-2_147_483_647, -999_999_999];

/** Writers disagree on whether these attributes multiply or divide, and on when an offset is added. */
const UNCLEAR_SCALINGS = ['scale', 'gain', 'slope', 'scaling_factor', 'multiplier', 'calibration'];

/** BOUT++ writes the factor from its normalised values to their unit, and xHermes notes having applied it. */
export function conversionFactor(attributes: Attributes): number {
  const factor = attributes.numbers('conversion')?.[0] ?? 1;
  return attributes.text('units_type') === 'SI' || !factor ? 1 : factor;
}

export const isScaled = (attributes: Attributes): boolean =>
  attributes.has('scale_factor') || conversionFactor(attributes) !== 1;

export function scalingDoubt(attributes: Attributes): string | undefined {
  if (attributes.has('scale_factor')) return undefined;
  if (conversionFactor(attributes) !== 1 && attributes.numbers('offset')?.[0]) {
    return 'it has an "offset" attribute, which is not applied';
  }
  const name = UNCLEAR_SCALINGS.find((name) => (attributes.numbers(name)?.[0] ?? 1) !== 1);
  return name && `it has a "${name}" attribute, which is not applied; put the factor in the unit`;
}

/** Returns a function that masks stored values and then scales them, in place. */
export function unpacker(
  attributes: Attributes,
  array: StoredArray,
): (values: Float64Array) => void {
  const numberType = array.numberType ?? array.type;
  const isFloat = numberType.startsWith('float');
  const bytes = Number(/\d+$/.exec(numberType)?.[0]) / 8;
  const isUnsigned = !isFloat && attributes.text('_Unsigned')?.toLowerCase() === 'true';
  const unsignedShift = isUnsigned ? 2 ** (8 * bytes) : 0;
  const unwritten = isUnsigned ? 0 : (array.fillValue?.() ?? 0);
  // A fill value is often given in more precision than the data has.
  const asStored = (value: number): number => {
    if (isUnsigned) return value < 0 ? value + unsignedShift : value;
    if (!isFloat || bytes > 4 || !Number.isFinite(value)) return value;
    if (bytes === 4 || value === 0) return Math.fround(value);
    const spacing = 2 ** (Math.floor(Math.log2(Math.abs(value))) - 10);
    return Math.round(value / spacing) * spacing;
  };
  const fills = FILL_ATTRIBUTES.flatMap((name) => [
    ...(attributes.numbers(name)?.subarray(0, 8) ?? []),
  ])
    .map(asStored)
    .filter(Number.isFinite);
  // A format's fill value such as −9999 marks a gap, but 0 or 1 is as likely a real value left unstored.
  if (fills.length === 0 && bytes > 1 && (unwritten < 0 || unwritten >= 999)) fills.push(unwritten);
  if (!isFloat && !isUnsigned && bytes >= 4 && fills.length === 0) fills.push(...INTEGER_FILLS);
  const first = (name: string): number | undefined => attributes.numbers(name)?.[0];
  const range = attributes.numbers('valid_range');
  const stated = [range?.[0] ?? first('valid_min'), range?.[1] ?? first('valid_max')];
  // A range that the stored integers cannot hold was meant for the unpacked values. NetCDF ignores it.
  const greatest = 2 ** (8 * bytes - (isUnsigned || numberType.startsWith('u') ? 0 : 1));
  const isStorable = (bound = 0): boolean =>
    Number.isInteger(bound) && bound >= -greatest && bound < greatest;
  const isPacked = !isFloat && (attributes.has('scale_factor') || attributes.has('add_offset'));
  const [least, most] = isPacked && !stated.every(isStorable) ? [] : stated;
  const min =
    least === undefined ? -Number.MAX_VALUE : Math.max(asStored(least), -Number.MAX_VALUE);
  const max = most === undefined ? Number.MAX_VALUE : Math.min(asStored(most), Number.MAX_VALUE);
  const scale = (first('scale_factor') ?? 1) * conversionFactor(attributes);
  const offset = (first('add_offset') ?? 0) * conversionFactor(attributes);

  return (values) => {
    if (isUnsigned) {
      for (let i = 0; i < values.length; i++) if (values[i] < 0) values[i] += unsignedShift;
    }
    for (const fill of fills) {
      for (let i = 0; i < values.length; i++) if (values[i] === fill) values[i] = NaN;
    }
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      const isValid = value >= min && value <= max && value !== NETCDF_FILL && value !== IMAS_FILL;
      // A conditional expression here makes V8 allocate each number, which doubles the time of a read.
      if (isValid) values[i] = value * scale + offset;
      else values[i] = NaN;
    }
  };
}
