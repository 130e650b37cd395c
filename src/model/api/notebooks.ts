import { Type, type Static } from 'typebox';
import { MAX_NOTEBOOK_NAME_LENGTH } from '../names.ts';
import type { NotebookContent } from '../notebook/content.ts';
import { nullable, text, timestamp } from './fields.ts';

const lines = Type.Unsafe({ type: ['string', 'array'], items: { type: 'string' } });
const anyObject = Type.Unsafe({ type: 'object' });

const output = Type.Object({
  output_type: Type.Enum(['stream', 'display_data', 'execute_result', 'error']),
  text: Type.Optional(lines),
  data: Type.Optional(anyObject),
  traceback: Type.Optional(Type.Array(Type.String())),
});

const cell = Type.Object({
  cell_type: Type.Enum(['code', 'markdown', 'raw']),
  id: Type.Optional(Type.String()),
  source: lines,
  metadata: Type.Optional(anyObject),
  outputs: Type.Optional(Type.Array(output)),
});

/** This schema checks as much of nbformat 4 as the editor relies on. All other keys are kept. */
const content = Type.Unsafe<NotebookContent>(
  Type.Object(
    {
      nbformat: Type.Enum([4]),
      nbformat_minor: Type.Integer(),
      metadata: anyObject,
      cells: Type.Array(cell),
    },
    { description: 'The JSON of an .ipynb file.' },
  ),
);

export const notebookSummarySchema = Type.Object({
  id: Type.String(),
  name: Type.String(),
  version: Type.Integer({ description: 'Rises with each save.' }),
  updated_at: timestamp,
});
export type NotebookSummary = Static<typeof notebookSummarySchema>;

const saveId = Type.Optional(
  Type.String({
    pattern: String.raw`^[\w-]{1,36}$`,
    description:
      'Any name for this save. If its answer is lost, `save_ids` tells whether it was stored.',
  }),
);

export const notebookSchema = Type.Object({
  ...notebookSummarySchema.properties,
  save_ids: Type.Array(Type.String(), {
    description: 'The `save_id` of each recent save, newest first.',
  }),
  content,
});
export type Notebook = Static<typeof notebookSchema>;

export const notebookNameSchema = Type.Object({
  name: text(MAX_NOTEBOOK_NAME_LENGTH, {
    description:
      'It gets the extension .ipynb, and a number if it is taken. It is shortened to make room for them.',
  }),
});

export const newNotebookSchema = Type.Object({
  ...notebookNameSchema.properties,
  id: Type.Optional(
    Type.String({
      pattern: '^[0-9a-f-]{36}$',
      description:
        'A UUID. A call that is repeated with it gets a 409, and adds no second notebook.',
    }),
  ),
  save_id: saveId,
  content,
});
export type NewNotebook = Static<typeof newNotebookSchema>;

export const notebookRevisionSchema = Type.Object({
  version: Type.Integer({ description: 'The version that this content was made from.' }),
  save_id: saveId,
  content,
});
export type NotebookRevision = Static<typeof notebookRevisionSchema>;

export const notebookTokenSchema = Type.Object({
  token: nullable(text(200, { description: 'Null for a visitor with no account.' })),
});
export type NotebookToken = Static<typeof notebookTokenSchema>;
