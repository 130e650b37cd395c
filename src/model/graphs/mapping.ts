import { Type, type Static } from 'typebox';
import { variableSchema } from './template.ts';

/** The API's names for what an axis of a dataset runs along. `point` counts a curve's points. */
export const axisRoleSchema = Type.Enum([
  'x',
  'extra_dimension',
  'extra_dimension1',
  'extra_dimension2',
  'point',
  'series',
]);
export type AxisRole = Static<typeof axisRoleSchema>;

/** An axis either has a role, or is held at one index. */
const axisSchema = Type.Union([Type.Integer({ minimum: 0 }), axisRoleSchema]);
export type Axis = Static<typeof axisSchema>;

const path = Type.String({ maxLength: 4096 });
export const MAX_LABEL_LENGTH = 200;
const shortText = Type.String({ maxLength: MAX_LABEL_LENGTH });

const optionalParts = {
  axes: Type.Optional(
    Type.Array(axisSchema, {
      maxItems: 32,
      description: 'For each axis of the dataset, what it runs along or the index to hold it at.',
    }),
  ),
  rows: Type.Optional(
    Type.Array(Type.Integer({ minimum: 0 }), {
      maxItems: 1000,
      description: 'The indices to draw along the `series` axis. All of them by default.',
    }),
  ),
  series_names: Type.Optional(Type.Array(shortText, { maxItems: 1000 })),
  label: Type.Optional(shortText),
  side: Type.Optional(
    Type.Literal('below', { description: 'Marks the lower half of an uneven error bar.' }),
  ),
  signal: Type.Optional(
    Type.Integer({
      minimum: 0,
      maximum: 4000,
      description: 'The signal that this belongs to, from 0, where only some have error bars.',
    }),
  ),
  unit_assumed: Type.Optional(Type.Boolean({ description: 'The file does not state the unit.' })),
  ramp: Type.Optional(
    Type.Object(
      {
        given: Type.Enum(['step', 'rate', 'end', 'span', 'centred_span']),
        start: Type.Optional(path),
      },
      {
        description:
          'An even axis: `source` is one number, its step, rate, end or span. For a centred span, `start` is the middle.',
      },
    ),
  ),
  mask: Type.Optional(
    Type.Object(
      { source: path, keep: Type.Enum(['zero', 'nonzero']) },
      { description: 'A flag of the same shape that says which values count.' },
    ),
  ),
};

/** `y`, `y1` and `y2` may recur, once for each signal, and then so may the other variables. */
export const mappingItemSchema = Type.Object({
  variable: variableSchema,
  source: path,
  source_unit: shortText,
  ...optionalParts,
});
export type MappingItem = Static<typeof mappingItemSchema>;

/** An item as a client sends it. One without a source is dropped, and a missing unit is the file's. */
export const draftItemSchema = Type.Object({
  variable: variableSchema,
  source: Type.Optional(Type.Union([path, Type.Null()])),
  source_unit: Type.Optional(Type.Union([shortText, Type.Null()])),
  ...optionalParts,
});
export type DraftItem = Static<typeof draftItemSchema>;

export const draftSchema = Type.Array(draftItemSchema, { maxItems: 4000 });

/** A mapping that was checked against its file. Every item has its `axes`. */
export interface StoredMapping {
  items: MappingItem[];
  /** The times of a long trace were seen to ascend, so a window is found by bisection. */
  ascending?: boolean;
}
