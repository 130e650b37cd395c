import type { SourceEntry } from '../../model/graphs/editing.ts';

export const shapeText = (shape: number[]): string =>
  shape.map((length) => length.toLocaleString('en-US')).join(' × ') || 'scalar';

export const sentence = (clause: string): string => `${clause[0].toUpperCase()}${clause.slice(1)}`;

function valueText(value: SourceEntry['preview'][number]): string {
  if (typeof value !== 'number') return value ?? '—';
  const rounded = Number(value.toPrecision(4));
  return Math.abs(rounded) >= 1e6 ? rounded.toExponential().replace('+', '') : String(rounded);
}

/** Writes a source's first values, or else the reason why there are none. */
export function contentText({ preview, problem, shape, kind, type }: SourceEntry): string {
  if (preview.length === 0) return problem ? sentence(problem) : kind === 'values' ? type : '';
  const isCut = !problem && shape.reduce((a, b) => a * b, 1) > preview.length;
  return preview.map(valueText).join(', ') + (isCut ? ', …' : '');
}

/** Suggests a name for the dataset at a path: `/magnetics/ip/data` is `ip`. */
export function nameOf(path: string): string {
  const parts = path.split(/[/&@]/).filter((part) => part && part !== '*');
  return parts.findLast((part) => !/^(z?data|values?|y)$/i.test(part)) ?? parts.at(-1) ?? '';
}
