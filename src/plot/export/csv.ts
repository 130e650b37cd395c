/** A card's data as one long table: a row for each sample, so that files on different grids fit together. */
import { csvFormatRows } from 'd3-dsv';
import type { Interval } from '../../model/graphs/arrays.ts';
import type { Layer } from '../card/content.ts';
import type { Quantity, Scene } from '../scene.ts';
import { flatten, tex } from '../text/richText.ts';

/** A spreadsheet would run a name that starts like a formula. */
const asText = (text: string): string => (/^[=+\-@\t\r]/.test(text) ? `'${text}` : text);
const asNumber = (value = NaN): string => (Number.isFinite(value) ? String(value) : '');

function heading({ label, unit, assumed }: Quantity, suffix = ''): string {
  const note = unit && unit !== '1' ? ` (${unit}${assumed ? ', assumed' : ''})` : '';
  return asText(`${flatten(tex(label))}${suffix}${note}`);
}

/** Traces are cut to `window`; other graphs give the frames on show. */
export function toCsv(
  scene: Scene,
  layers: Layer[],
  window: Interval = [-Infinity, Infinity],
): string {
  const timed = layers.some(({ time }) => time !== undefined);
  const withErrors = layers.some(
    ({ frame }) => frame.kind === 'lines' && frame.series.some(({ error }) => error),
  );
  const rows = [
    [
      'File',
      scene.value ? [] : 'Signal',
      timed ? 'Time (s)' : [],
      heading(scene.x),
      heading(scene.y),
      scene.value ? heading(scene.value) : [],
      withErrors ? [heading(scene.y, ' error below'), heading(scene.y, ' error above')] : [],
    ].flat(),
  ];
  for (const { source, frame, time } of layers) {
    const file = asText(source.fileName);
    const when = timed ? [asNumber(time)] : [];
    if (frame.kind === 'map') {
      const { r, z, values, offset } = frame;
      for (const [node, value] of values.entries()) {
        // Maps travel as float32, which holds seven digits.
        const numbers = [
          r[node % r.length],
          z[Math.floor(node / r.length)],
          offset + Number(value.toPrecision(7)),
        ];
        rows.push([file, ...when, ...numbers.map(asNumber)]);
      }
      continue;
    }
    for (const { name, x, y, error } of frame.series) {
      for (const [i, across] of x.entries()) {
        if (across < window[0] || across > window[1]) continue;
        const numbers = [across, y[i], ...(withErrors ? [error?.below[i], error?.above[i]] : [])];
        rows.push([file, asText(name), ...when, ...numbers.map((value) => asNumber(value))]);
      }
    }
  }
  return `${csvFormatRows(rows)}\n`;
}
