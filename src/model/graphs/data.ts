/** Graph data as JSON, for outside programs. */
import { Type, type Static } from 'typebox';
import { mappingItemSchema } from './mapping.ts';
import { graphTemplateSchema, variableSchema } from './template.ts';

export const timeWindowQuery = {
  x_min: Type.Optional(Type.Number({ description: 'The earliest time, in seconds.' })),
  x_max: Type.Optional(Type.Number({ description: 'The latest time, in seconds.' })),
  limit: Type.Optional(
    Type.Integer({
      minimum: 1,
      description: 'The most times to send. A trace keeps its extremes; frames are picked evenly.',
    }),
  ),
};

export const dataQuerySchema = Type.Object({
  ...timeWindowQuery,
  first_frame: Type.Optional(Type.Boolean({ description: 'Send only the first time.' })),
  series: Type.Optional(
    Type.Integer({ minimum: 0, description: 'Which of `series_names` to send, from 0.' }),
  ),
});
export type DataQuery = Static<typeof dataQuerySchema>;

export const graphDataSchema = Type.Object({
  graph: graphTemplateSchema,
  mapping: Type.Array(mappingItemSchema),
  shape: Type.Array(Type.Integer(), { description: 'The lengths of `data.y`, at their longest.' }),
  time_count: Type.Integer({ description: 'The number of times in the file.' }),
  units: Type.Record(Type.String(), Type.String()),
  assumed_units: Type.Array(variableSchema, {
    description: 'The variables whose unit the file does not state.',
  }),
  labels: Type.Record(Type.String(), Type.String(), {
    description: "What a variable is in this file, where the template's label does not say.",
  }),
  series_names: Type.Array(Type.String()),
  data: Type.Record(Type.String(), Type.Array(Type.Unknown()), {
    description: 'Nested arrays by variable, with time first. A missing value is null.',
  }),
});
export type GraphData = Static<typeof graphDataSchema>;
