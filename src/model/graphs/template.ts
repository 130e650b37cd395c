/** A graph as the API describes it. `apiNames.ts` translates the names of its variables. */
import { Type, type Static } from 'typebox';
import { GRAPH_TYPES, MAPPED_TYPES, type GraphType } from './kinds.ts';

export const graphTypeSchema = Type.Enum(MAPPED_TYPES as [GraphType]);

/** The API's names for the variables of a graph, in the order in which they are shown. */
export const variableSchema = Type.Enum([
  'x',
  'y',
  'y1',
  'y2',
  'extra_dimension',
  'extra_dimension1',
  'extra_dimension2',
  'y_err',
  'y1_err',
  'y2_err',
]);
export type Variable = Static<typeof variableSchema>;

export const graphGroupSchema = Type.Object({
  id: Type.String(),
  name: Type.String(),
  display_order: Type.Integer(),
  hidden: Type.Boolean(),
});
export type GraphGroup = Static<typeof graphGroupSchema>;

/** A label names the quantity without its unit, and may hold TeX between dollar signs. */
const label = Type.Union([Type.String(), Type.Null()]);

const computedSchema = Type.Object({
  formula: Type.String(),
  inputs: Type.Array(Type.String(), {
    description: 'The ids of the graphs that a file must be mapped to.',
  }),
  sign: Type.Optional(
    Type.Enum(['flux', 'q', 'toroidal', 'flips'], {
      description: 'The kind of quantity whose sign the value follows.',
    }),
  ),
  coordinate_of: Type.Optional(
    Type.String({ description: 'The graph whose radial coordinate the profile has.' }),
  ),
  log_values: Type.Boolean({ description: 'The values are best seen on a logarithmic scale.' }),
});

export const graphTemplateSchema = Type.Object({
  id: Type.String(),
  key: Type.String(),
  name: Type.String(),
  group: graphGroupSchema,
  display_order: Type.Integer(),
  type: Type.Object({ name: Type.Enum(GRAPH_TYPES as [GraphType]) }),
  x_label: label,
  y_label: label,
  extra_dimension_label: label,
  extra_dimension1_label: label,
  extra_dimension2_label: label,
  variables: Type.Array(
    Type.Object({
      variable: variableSchema,
      parameter: Type.String(),
      unit: Type.String(),
      units: Type.Array(Type.String()),
      dimension: Type.Integer(),
    }),
  ),
  computed: Type.Optional(computedSchema),
});
export type GraphTemplate = Static<typeof graphTemplateSchema>;

export function defaultOrder(graph: GraphTemplate): number {
  return graph.group.display_order * 10_000 + graph.display_order;
}
