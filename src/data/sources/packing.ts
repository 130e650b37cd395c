/** Missing values and packed integers, after the CF conventions. */
import type { Attributes } from '../containers/attributes.ts';
import type { StoredArray } from '../containers/container.ts';

const fillAttributes = ['_FillValue', 'missing_value', 'fill_value', 'fillvalue', 'nodata'];

/** What netCDF leaves in unwritten values, and IMAS in empty ones, without any attribute. */
const netcdfFill = 9.969_209_968_386_869e36;
const imasFill = -9e40;
const wholeFills = [-2_147_483_647, -999_999_999];

/** Writers disagree on whether these multiply or divide, and on when an offset is added. */
const unclearScalings = ['scale', 'gain', 'slope', 'scaling_factor', 'multiplier', 'calibration'];

export function scalingDoubt(attributes: Attributes): string | undefined {
  if (attributes.has('scale_factor')) return undefined;
  const name = unclearScalings.find((name) => (attributes.numbers(name)?.[0] ?? 1) !== 1);
  return name && `it has a "${name}" attribute, which is not applied; put the factor in the unit`;
}

/**
 * Masks stored values, then scales them, in place.
 */
export function unpacker(
  attributes: Attributes,
  array: StoredArray,
): (values: Float64Array) => void {
  const numberType = array.numberType ?? array.type;
  const isFloat = numberType.startsWith('float');
  const bytes = Number(/\d+$/.exec(numberType)?.[0]) / 8;
  const unwritten = array.fillValue?.() ?? 0;
  // A fill value is often given in more precision than the data has.
  const asStored = (value: number): number => {
    if (!isFloat || bytes > 4 || !Number.isFinite(value)) return value;
    if (bytes === 4 || value === 0) return Math.fround(value);
    const spacing = 2 ** (Math.floor(Math.log2(Math.abs(value))) - 10);
    return Math.round(value / spacing) * spacing;
  };
  const fills = fillAttributes
    .flatMap((name) => [...(attributes.numbers(name)?.subarray(0, 8) ?? [])])
    .map(asStored)
    .filter(Number.isFinite);
  // Such as −9999 marks a gap, but 0 or 1 is as likely a value that its writer did not bother to store.
  if (fills.length === 0 && bytes > 1 && (unwritten < 0 || unwritten >= 999)) fills.push(unwritten);
  if (!isFloat && bytes >= 4 && fills.length === 0) fills.push(...wholeFills);
  const first = (name: string): number | undefined => attributes.numbers(name)?.[0];
  const range = attributes.numbers('valid_range');
  const least = Math.max(
    asStored(range?.[0] ?? first('valid_min') ?? -Infinity),
    -Number.MAX_VALUE,
  );
  const most = Math.min(asStored(range?.[1] ?? first('valid_max') ?? Infinity), Number.MAX_VALUE);
  const wrap = !isFloat && attributes.text('_Unsigned') === 'true' ? 2 ** (8 * bytes) : 0;
  const [scale, offset] = [first('scale_factor') ?? 1, first('add_offset') ?? 0];

  return (values) => {
    for (const fill of fills) {
      for (let i = 0; i < values.length; i++) if (values[i] === fill) values[i] = NaN;
    }
    for (let i = 0; i < values.length; i++) {
      const value = values[i] < 0 ? values[i] + wrap : values[i];
      const counts = value >= least && value <= most && value !== netcdfFill && value !== imasFill;
      values[i] = counts ? value * scale + offset : NaN;
    }
  };
}
