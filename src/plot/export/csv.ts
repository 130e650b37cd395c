/**
 * Writes a card's data as one long table with a row for each sample, so that files on different
 * grids fit together.
 */
import { asNumber, asText } from '../../model/csvCells.ts';
import type { Interval } from '../../model/graphs/arrays.ts';
import { kindOf } from '../../model/graphs/kinds.ts';
import { LACKS, timeUnit, type Layer } from '../card/layer.ts';
import type { CardSpec, PlottedFile } from '../card/request.ts';
import type { Comparison } from '../compare/comparison.ts';
import type { Quantity, Scene } from '../scene.ts';
import { flatten, tex } from '../text/richText.ts';

const asFlag = (value: boolean): string => (value ? 'yes' : 'no');

function heading({ label, unit, assumed }: Quantity, suffix = ''): string {
  const note = unit && unit !== '1' ? ` (${unit}${assumed ? ', assumed' : ''})` : '';
  return asText(`${flatten(tex(label))}${suffix}${note}`);
}

/** A column that has one value for all the rows of a layer. */
type Column = [heading: string, cell: (layer: Layer) => string];

/** The columns that say how the numbers came from the files. Each is there only when it has something to say. */
function originColumns({ layers, isDifference }: Comparison, spec: CardSpec): Column[] {
  const reference = spec.files.find(({ fileId }) => isDifference && fileId === spec.referenceId);
  const adjustments = (prefix: string, fileOf: (layer: Layer) => PlottedFile): Column[] => {
    const named = (name: string): string => (prefix ? `${prefix} ${name.toLowerCase()}` : name);
    const shift: Column = [named('Time shift (s)'), (layer) => asNumber(fileOf(layer).shift)];
    const flip: Column = [named('Sign flipped'), (layer) => asFlag(fileOf(layer).flip)];
    const files = layers.map(fileOf);
    return [
      ...(files.some((file) => file.shift !== 0) ? [shift] : []),
      ...(files.some((file) => file.flip) ? [flip] : []),
    ];
  };
  const noteOf = ({ lacks, interpolated }: Layer): string =>
    lacks ? LACKS[lacks] : interpolated ? 'interpolated in time' : '';

  const columns: Column[] = [];
  const stacked = layers.find(({ slice }) => slice !== undefined);
  if (stacked) {
    const axis = { unit: '', assumed: false, ...stacked.axes.radial, label: 'Slice' };
    columns.push([heading(axis), ({ slice }) => asNumber(slice)]);
  }
  columns.push(...adjustments('', ({ file }) => file));
  if (reference)
    columns.push(
      ['Reference', () => asText(reference.fileName)],
      ...adjustments('Reference', () => reference),
    );
  if (layers.some(noteOf)) columns.push(['Note', noteOf]);
  return columns;
}

/**
 * Yields the cells of each sample: the name of its signal, unless it is of a map, and its numbers.
 */
function* samplesOf(
  { frame, isLog }: Layer,
  window: Interval,
  withErrors: boolean,
): Iterable<[signal: string[], numbers: (number | undefined)[]]> {
  if (frame.kind === 'map') {
    const { r, z, values, offset } = frame;
    for (const [node, value] of values.entries()) {
      const across = r[node % r.length];
      if (across < window[0] || across > window[1]) continue;
      // Maps travel as float32, which holds seven digits, or five of a value whose logarithm it has.
      const rounded = isLog
        ? Number((10 ** (offset + value)).toPrecision(5))
        : offset + Number(value.toPrecision(7));
      yield [[], [across, z[Math.floor(node / r.length)], rounded]];
    }
    return;
  }
  for (const { name, x, y, error } of frame.series) {
    const signal = [asText(name)];
    for (const [i, across] of x.entries()) {
      if (across < window[0] || across > window[1]) continue;
      yield [signal, [across, y[i], ...(withErrors ? [error?.below[i], error?.above[i]] : [])]];
    }
  }
}

/** Traces are cut to the time in view; other graphs give the frames on show. */
export function toCsv(scene: Scene, comparison: Comparison, spec: CardSpec): string {
  const { layers } = comparison;
  const window: Interval = (!kindOf(spec.graph).hasFrames && spec.x) || [-Infinity, Infinity];
  const timed = layers.find(({ time }) => time !== undefined);
  const clock = timed && {
    assumed: false,
    ...timed.axes.time,
    unit: timeUnit(timed),
    label: timed.axes.time?.label ?? 'Time',
  };
  const withErrors = layers.some(
    ({ frame }) => frame.kind === 'lines' && frame.series.some(({ error }) => error),
  );
  const numeric = [
    heading(scene.x),
    heading(scene.y),
    scene.value ? heading(scene.value) : [],
    withErrors ? [heading(scene.y, ' error below'), heading(scene.y, ' error above')] : [],
  ].flat();
  const origins = originColumns(comparison, spec);
  const rows = [
    [
      'File',
      scene.value ? [] : 'Signal',
      clock ? heading(clock) : [],
      numeric,
      origins.map(([name]) => name),
    ]
      .flat()
      .join(),
  ];
  for (const layer of layers) {
    const fileName = asText(layer.file.fileName);
    const when = clock ? [asNumber(layer.time)] : [];
    const origin = origins.map(([, cell]) => cell(layer));
    const samples: ReturnType<typeof samplesOf> = layer.lacks
      ? [[scene.value ? [] : [''], numeric.map(() => NaN)]]
      : samplesOf(layer, window, withErrors);
    for (const [signal, numbers] of samples)
      rows.push(
        [
          fileName,
          ...signal,
          ...when,
          ...numbers.map((value) => asNumber(value)),
          ...origin,
        ].join(),
      );
  }
  return `${rows.join('\n')}\n`;
}
