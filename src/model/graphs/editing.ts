/** What the mapping editor and the server exchange. */
import { Type, type Static } from 'typebox';
import { nullable, text } from '../api/fields.ts';
import { MAX_FORMULA_LENGTH, MAX_SEARCHED_FILES } from '../formula/address.ts';
import type { GraphArrays } from './arrays.ts';
import { draftSchema, mappingItemSchema, type MappingItem } from './mapping.ts';
import { graphTemplateSchema, graphTypeSchema, type GraphTemplate } from './template.ts';

export const sourceEntrySchema = Type.Object({
  path: Type.String(),
  name: Type.String(),
  kind: Type.Enum(['group', 'table', 'values']),
  shape: Type.Array(Type.Integer()),
  dimension: Type.Integer({ description: 'The number of axes.' }),
  type: Type.String(),
  unit: nullable(Type.String()),
  unit_assumed: Type.Boolean(),
  is_special: Type.Boolean({
    description: 'Not a dataset of its own: a field, an attribute, or numbered datasets stacked.',
  }),
  preview: Type.Array(Type.Union([Type.Number(), Type.String(), Type.Null()]), {
    description: 'The first values along the longest axis.',
  }),
  problem: nullable(Type.String({ description: 'Why it cannot be drawn or opened.' })),
});
export type SourceEntry = Static<typeof sourceEntrySchema>;

export const sourceQuerySchema = Type.Object({
  group: Type.Optional(text(4096, { description: 'Lists this group or table; `/` by default.' })),
  search: Type.Optional(
    text(200, {
      description: 'Lists the sources of the whole file whose path has all these words.',
    }),
  ),
  offset: Type.Integer({ minimum: 0, default: 0 }),
  limit: Type.Integer({ minimum: 1, maximum: 1000, default: 100 }),
});
export type SourceQuery = Static<typeof sourceQuerySchema>;

export const sourcePageSchema = Type.Object({
  count: Type.Integer(),
  results: Type.Array(sourceEntrySchema),
});
export type SourcePage = Static<typeof sourcePageSchema>;

const suggestionSchema = Type.Object({
  mapping: draftSchema,
  reason: nullable(Type.String({ description: 'Why it was not mapped without asking.' })),
});
export type Suggestion = Static<typeof suggestionSchema>;

export const mappingViewSchema = Type.Object({
  mapping: Type.Array(mappingItemSchema),
  layout: Type.String({ description: 'The family of files that this one was read as.' }),
  sources: Type.Array(sourceEntrySchema),
  suggestions: Type.Array(suggestionSchema),
});
export type MappingView = Static<typeof mappingViewSchema>;

export const savedMappingSchema = Type.Object({
  mapping: Type.Array(mappingItemSchema),
  warning: nullable(Type.String({ description: 'What the file leaves in doubt.' })),
});

export const carriedSchema = Type.Object({
  file_id: Type.String(),
  applied: Type.Boolean(),
  detail: nullable(Type.String({ description: 'Why it was not applied, or what to check.' })),
});
export type Carried = Static<typeof carriedSchema>;

/** These fields name a graph that exists, or the type of one that is being made. */
export const targetFields = {
  graph_id: Type.Optional(text(200)),
  type: Type.Optional(graphTypeSchema),
};

export const startingDraftSchema = Type.Object({ type: graphTypeSchema, mapping: draftSchema });
export type StartingDraft = Static<typeof startingDraftSchema>;

const graphName = text(200, { minLength: 1 });
export const formulaSchema = text(MAX_FORMULA_LENGTH, { minLength: 1 });

const formulaFields = {
  formula: Type.Optional(formulaSchema),
  file_ids: Type.Optional(
    Type.Array(text(200), {
      maxItems: MAX_SEARCHED_FILES,
      description:
        "The files in which the formula's datasets are looked for. The default is the newest.",
    }),
  ),
};

const definitionSchema = Type.Object({
  type: graphTypeSchema,
  file_id: text(200, {
    description: 'The file whose sources give the graph its labels and units.',
  }),
  mapping: draftSchema,
});

export const newGraphSchema = Type.Object(
  {
    name: graphName,
    ...formulaFields,
    ...Type.Partial(definitionSchema).properties,
  },
  { description: 'A graph has either a formula, or a type, a file and a mapping.' },
);
export type NewGraph = Static<typeof newGraphSchema>;

export const graphEditSchema = Type.Object({
  name: Type.Optional(graphName),
  ...formulaFields,
  definition: Type.Optional(
    Type.Object(definitionSchema.properties, {
      description:
        "A type, and one file's mapping to it, which give the graph its labels and units anew.",
    }),
  ),
  unmap_misfits: Type.Optional(
    Type.Boolean({
      description:
        'Unmaps the files that the new definition does not fit, in place of refusing it.',
    }),
  ),
});
export type GraphEdit = Static<typeof graphEditSchema>;

export const checkedFormulaSchema = Type.Object({
  graph: Type.Optional(graphTemplateSchema),
  fault: Type.Optional(
    Type.Object(
      { message: Type.String(), from: Type.Integer(), to: Type.Integer() },
      { description: 'Why the formula gives no graph, and which of its characters are at fault.' },
    ),
  ),
});
export type CheckedFormula = Static<typeof checkedFormulaSchema>;

/** The mapping editor's preview, which is sent as CBOR. */
export interface Preview {
  graph: GraphTemplate;
  mapping: MappingItem[];
  warning?: string;
  arrays: GraphArrays;
}
