/**
 * Reads and writes a view as the query of the page's address, for example
 * `?files=a,b&time=0.5&span=0.2,0.7&reference=a&shift.b=0.01&flip.b=1&x.MEP=1,2&logY.TE=1`.
 * Whatever cannot be read is left at its default.
 */
import type { Interval } from '../../../model/graphs/arrays.ts';
import type { CardView } from '../../../plot/card/request.ts';
import { MAX_COLUMNS, MAX_PANELS } from '../../../plot/wall/grid.ts';
import type { Adjustment, View, Wall } from './store.ts';

const MAX_SPEED = 1e9;
export const MAX_FORMULAS = 24;

const number = (text: string | null): number | undefined =>
  text?.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
const flag = (text: string): true | undefined => text === '1' || undefined;

function interval(text: string | null): Interval | undefined {
  const [min, max] = text?.split(',').map(number) ?? [];
  return min !== undefined && max !== undefined && min < max ? [min, max] : undefined;
}

function pair(text: string): [number, number] | undefined {
  const [a, b] = text.split(',').map(number);
  return a !== undefined && b !== undefined ? [a, b] : undefined;
}

type Readers<Fields> = { [Name in keyof Required<Fields>]: (text: string) => Fields[Name] };

const CARD_FIELDS: Readers<CardView> = {
  x: interval,
  y: interval,
  whole: flag,
  logX: flag,
  logY: (text) => (text === '0' ? false : flag(text)),
  time: number,
  pinnedTime: number,
  slice: (text) => (/^\d{1,9}$/.test(text) ? Number(text) : undefined),
  overlay: flag,
  readOff: flag,
  cursors: pair,
};
const FILE_FIELDS: Readers<Adjustment> = { shift: number, flip: flag };

function readFields<Fields>(
  query: URLSearchParams,
  readers: Readers<Fields>,
): Record<string, Fields> {
  const found = new Map<string, Partial<Fields>>();
  for (const [key, text] of query) {
    const [, name = '', id] = /^(\w+)\.(.+)$/.exec(key) ?? [];
    const value = Object.hasOwn(readers, name) ? readers[name as keyof Fields](text) : undefined;
    if (value !== undefined) found.set(id, { ...found.get(id), [name]: value });
  }
  return Object.fromEntries(found) as Record<string, Fields>;
}

const list = (text: string | null): string[] => [...new Set(text?.split(',').filter(Boolean))];

function readWall(query: URLSearchParams): Wall | undefined {
  const cardIds = list(query.get('wall'));
  if (cardIds.length === 0) return undefined;
  const columns = Math.round(number(query.get('columns')) ?? 0);
  const times = list(query.get('times')).flatMap((text) => number(text) ?? []);
  return {
    cardIds,
    columns: columns > 0 ? Math.min(columns, MAX_COLUMNS) : undefined,
    byFile: query.get('each') === 'file' || undefined,
    times: times.length > 0 ? times.slice(0, MAX_PANELS) : undefined,
    keepsColours: query.get('colors') === 'own' || undefined,
    r: interval(query.get('r')),
    z: interval(query.get('z')),
  };
}

function wallFields({ cardIds, columns, byFile, times, keepsColours, r, z }: Wall): object {
  return {
    wall: cardIds,
    columns,
    each: byFile && 'file',
    times,
    colors: keepsColours && 'own',
    r,
    z,
  };
}

export function readView(search: string): View {
  const query = new URLSearchParams(search);
  const speed = number(query.get('speed')) ?? 0;
  const formulas = [...new Set(query.getAll('formula').filter(Boolean))].slice(0, MAX_FORMULAS);
  return {
    savedViewId: query.get('view') || undefined,
    fileIds: list(query.get('files')),
    time: number(query.get('time')),
    span: interval(query.get('span')),
    referenceId: query.get('reference') ?? undefined,
    cards: readFields(query, CARD_FIELDS),
    adjustments: readFields(query, FILE_FIELDS),
    speed: speed > 0 && speed <= MAX_SPEED ? speed : undefined,
    loop: interval(query.get('loop')),
    wall: readWall(query),
    formulas: formulas.length > 0 ? formulas : undefined,
  };
}

export function writeView(view: View): string {
  const { fileIds, time, span, referenceId, cards, adjustments, speed, loop, wall } = view;
  const fields = [...Object.entries(adjustments), ...Object.entries(cards)].flatMap(
    ([id, values]) =>
      Object.entries(values).map(([name, value]) => [
        `${name}.${id}`,
        // A spectrum has a logarithmic axis unless it is told otherwise.
        name === 'logY' && value === false ? '0' : value,
      ]),
  );
  const pairs = [
    ['view', view.savedViewId],
    ...Object.entries({ files: fileIds, time, span, reference: referenceId, speed, loop }),
    ...Object.entries(wall ? wallFields(wall) : {}),
    ...(view.formulas ?? []).map((formula) => ['formula', formula]),
    ...fields,
  ]
    .map(([name, value = false]) => [
      name,
      value === true ? '1' : value === false ? '' : String(value),
    ])
    .filter(([, text]) => text !== '');
  return new URLSearchParams(pairs).toString().replaceAll('%2C', ',');
}
