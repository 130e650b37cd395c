import type { Parameter, SweepPoint } from '../api/sweeps.ts';
import { asNumber, asText } from '../csvCells.ts';
import { FIGURE_NAMES, FIGURES } from './figures.ts';

const heading = (name: string, unit: string): string => asText(unit ? `${name} (${unit})` : name);

type Row = Pick<SweepPoint, 'number' | 'values' | 'status' | 'figures' | 'reason' | 'warnings'>;

/** A parameter can have the name of a figure, so its heading starts with "set". */
export function sweepCsv(parameters: Parameter[], points: Row[]): string {
  const headings = [
    'run',
    ...parameters.map(({ name, unit }) => heading(`set ${name}`, unit)),
    'status',
    ...FIGURE_NAMES.map((name) => heading(name, FIGURES[name].unit)),
    'reason',
    'warnings',
  ];
  const rows = points.map(({ number, values, status, figures, reason, warnings }) => [
    number,
    ...values.map((value) => asNumber(value)),
    status,
    ...FIGURE_NAMES.map((name) => asNumber(figures?.[name])),
    asText(reason ?? ''),
    asText(warnings.join(' ')),
  ]);
  return [headings, ...rows].map((cells) => `${cells.join()}\n`).join('');
}
