/**
 * Reads and writes a view as the query of the page's address, for example
 * `?files=a,b&time=0.5&span=0.2,0.7&reference=a&shift.b=0.01&flip.b=1&x.MEP=1,2&logY.TE=1`.
 * Whatever cannot be read is left at its default.
 */
import type { Interval } from '../../../model/graphs/arrays.ts';
import type { CardView } from '../../../plot/card/request.ts';
import type { Adjustment, View } from './store.ts';

const number = (text: string | null): number | undefined =>
  text?.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
const flag = (text: string): true | undefined => text === '1' || undefined;

function interval(text: string | null): Interval | undefined {
  const [min, max] = text?.split(',').map(number) ?? [];
  return min !== undefined && max !== undefined && min < max ? [min, max] : undefined;
}

type Readers<Fields> = { [Name in keyof Required<Fields>]: (text: string) => Fields[Name] };

const CARD_FIELDS: Readers<CardView> = {
  x: interval,
  y: interval,
  whole: flag,
  logX: flag,
  logY: flag,
  time: number,
  pinnedTime: number,
  slice: (text) => (/^\d{1,9}$/.test(text) ? Number(text) : undefined),
  overlay: flag,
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

export function readView(search: string): View {
  const query = new URLSearchParams(search);
  return {
    fileIds: [...new Set(query.get('files')?.split(',').filter(Boolean))],
    time: number(query.get('time')),
    span: interval(query.get('span')),
    referenceId: query.get('reference') ?? undefined,
    cards: readFields(query, CARD_FIELDS),
    adjustments: readFields(query, FILE_FIELDS),
  };
}

export function writeView({ fileIds, time, span, referenceId, cards, adjustments }: View): string {
  const fields = [...Object.entries(adjustments), ...Object.entries(cards)].flatMap(
    ([id, values]) => Object.entries(values).map(([name, value]) => [`${name}.${id}`, value]),
  );
  const pairs = [
    ...Object.entries({ files: fileIds, time, span, reference: referenceId }),
    ...fields,
  ]
    .map(([name, value = false]) => [
      name,
      value === true ? '1' : value === false ? '' : String(value),
    ])
    .filter(([, text]) => text !== '');
  return new URLSearchParams(pairs).toString().replaceAll('%2C', ',');
}
