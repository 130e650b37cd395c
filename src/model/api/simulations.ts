import { Type, type Static } from 'typebox';
import type { Machine } from '../../physics/machine/machine.ts';
import { MAX_STEPS } from '../simulation/limits.ts';
import { fileSchema } from './files.ts';
import { nullable, pageFields, pageOf, text, timestamp } from './fields.ts';
import { flagsSchema } from './flags.ts';

const entryFields = {
  id: Type.String(),
  key: Type.String(),
  name: Type.String(),
  description: Type.String(),
};
const entry = Type.Object(entryFields);
export { entry as entrySchema };
export type DictionaryEntry = Static<typeof entry>;

export const suiteSchema = Type.Object({
  id: Type.String(),
  digital_twin: entry,
  simulation_type: entry,
  simulator: entry,
  preset: entry,
  available: Type.Boolean(),
});
export type Suite = Static<typeof suiteSchema>;

export const twinSchema = Type.Object({
  ...entryFields,
  drawn: Type.Boolean({
    description: 'Whether it came from a drawing, and belongs to the workspace.',
  }),
  machine: Type.Unsafe<Machine>({
    type: 'object',
    additionalProperties: true,
    description:
      'Its circuits, walls and sensors, in SI units. A circuit’s `ratingBasis` says whether its `maxCurrent` and `maxVoltage` are published, from an example, entered or estimated.',
  }),
});
export type TwinDetails = Static<typeof twinSchema>;

export const replicaFileField = Type.Unsafe<object>({
  type: 'object',
  additionalProperties: true,
  description: 'As the replica builder exports it.',
});

const id = text(100);
const input = Type.Unsafe<Record<string, unknown>>({ type: 'object', additionalProperties: true });

export const defaultInputQuery = Type.Object({
  digital_twin_id: id,
  simulation_type_id: id,
  simulator_id: id,
  preset_id: id,
});
export const defaultInputSchema = Type.Object({ default_input: input });

export const MAX_RUN_NAME_LENGTH = 100;
export const runNameSchema = text(MAX_RUN_NAME_LENGTH);

/** The id that stands for a preset when the input did not start from one. */
export const NO_PRESET = 'none';

const stepNumber = Type.Integer({ minimum: 0, maximum: MAX_STEPS });

const startSchema = Type.Object(
  { simulation_id: id, step: stepNumber },
  {
    description:
      'The step of another run that is the first step of this one, with the same number and time.',
  },
);
export type Start = Static<typeof startSchema>;

const replayOriginSchema = Type.Object(
  { file_id: id, start: Type.Number({ description: "The shot's time at step 0 [s]." }) },
  { description: 'The shot that this run replays. A re-run keeps that of its parent.' },
);

export const newSimulationSchema = Type.Object({
  input,
  digital_twin: id,
  type: id,
  simulator: id,
  preset: text(100, { description: `The preset that the input started from, or ${NO_PRESET}.` }),
  input_file: Type.Optional(
    text(255, {
      description: 'The file that the input came from. It is shown in place of no preset.',
    }),
  ),
  name: Type.Optional(runNameSchema),
  parent_id: Type.Optional(nullable(id)),
  start_from: Type.Optional(Type.Union([startSchema, Type.Null()])),
  replay_of: Type.Optional(replayOriginSchema),
});
export type NewSimulation = Static<typeof newSimulationSchema>;

const summaryFields = {
  id: Type.String(),
  name: Type.String(),
  created_at: timestamp,
  digital_twin: entry,
  type: entry,
  simulator: entry,
  preset: entry,
  parent_id: nullable(Type.String()),
  start_from: Type.Union([
    Type.Object({
      ...startSchema.properties,
      name: Type.String({ description: 'The name that the run had then.' }),
    }),
    Type.Null(),
  ]),
  replay_of: Type.Optional(replayOriginSchema),
  status: Type.Object({ name: Type.Enum(['new', 'running', 'done', 'failed']) }),
  cancelled: Type.Boolean({ description: 'Whether a failed run was stopped on purpose.' }),
  progress: Type.Object({
    completed: Type.Integer({ description: 'Steps computed so far, with those before its start.' }),
    total: Type.Integer(),
  }),
  warnings: Type.Array(Type.String()),
  flags: flagsSchema,
  reason: nullable(Type.String({ description: 'Why it failed, or that it was cancelled.' })),
  file: Type.Optional(fileSchema),
};

/** A list leaves out the inputs, which can be large. */
export const simulationSummarySchema = Type.Object(summaryFields);
export type SimulationSummary = Static<typeof simulationSummarySchema>;

export const simulationSchema = Type.Object({ ...summaryFields, input });
export type Simulation = Static<typeof simulationSchema>;

export const RUN_FILTERS = ['under_way', 'done', 'failed', 'cancelled'] as const;
export type RunFilter = (typeof RUN_FILTERS)[number];

export const simulationListQuery = Type.Object({
  ...pageFields,
  search: Type.Optional(
    text(200, { description: 'Words of the name, twin, type, simulator or preset.' }),
  ),
  status: Type.Optional(Type.Enum(RUN_FILTERS)),
});
export type SimulationListQuery = Static<typeof simulationListQuery>;

export const simulationPageSchema = pageOf(simulationSummarySchema);
export type SimulationPage = Static<typeof simulationPageSchema>;

const warnings = Type.Array(Type.String());

export const steppedRunSchema = Type.Object({ id: Type.String(), warnings });

const variable = { name: Type.String(), unit: Type.String() };
const matrix = Type.Array(Type.Array(Type.Number()));

export const linearModelQuery = Type.Object({ step: stepNumber });
export const linearModelSchema = Type.Object(
  {
    step: Type.Integer(),
    time: Type.Number({ description: 'Seconds.' }),
    A: matrix,
    B: matrix,
    C: matrix,
    D: matrix,
    states: Type.Array(Type.Object(variable)),
    inputs: Type.Array(Type.Object(variable)),
    outputs: Type.Array(Type.Object({ ...variable, value: Type.Number() })),
    warnings: Type.Optional(
      Type.Array(Type.String(), { description: 'These come with the model of a stored run.' }),
    ),
  },
  {
    description:
      'dx/dt = A x + B u and y = C x + D u, for departures from the step. Matrices are by rows.',
  },
);

export const stepAnswerSchema = Type.Object({
  id: Type.String(),
  output: Type.Object({
    ok: Type.Boolean(),
    step: Type.Integer(),
    time: Type.Number({ description: 'Seconds.' }),
    reason: Type.Optional(
      Type.String({ description: 'Why the step is not ok. The run has ended.' }),
    ),
    warnings: Type.Array(Type.String(), { description: 'Those that are new at this step.' }),
    flags: Type.Optional(flagsSchema),
    linear_model: Type.Optional(linearModelSchema),
    out_params: Type.Record(Type.String(), Type.Unknown(), {
      description:
        'The state after the step, in SI units with temperatures in eV. Empty unless ok.',
    }),
  }),
});
export type StepOutput = Static<typeof stepAnswerSchema>['output'];
