import { Type, type Static } from 'typebox';
import { FIGURE_NAMES, type Figure } from '../sweep/figures.ts';
import { MAX_SWEEP_NAME_LENGTH, MAX_SWEEP_PARAMETERS, MAX_SWEEP_POINTS } from '../sweep/limits.ts';
import { nullable, text, timestamp } from './fields.ts';
import { flagsSchema } from './flags.ts';
import { scenarioContent } from './scenarios.ts';

const { Optional } = Type;
const pointCount = (minimum: number, description: string): Type.TInteger =>
  Type.Integer({ minimum, maximum: MAX_SWEEP_POINTS, description });

const variationSchema = Type.Object(
  {
    name: text(60),
    values: Optional(Type.Array(Type.Number(), { minItems: 1, maxItems: MAX_SWEEP_POINTS })),
    from: Optional(Type.Number()),
    to: Optional(Type.Number()),
    count: Optional(pointCount(2, 'Evenly spaced values, with both ends.')),
  },
  {
    description:
      'Either `values`, or `from`, `to` and `count`. With `samples`, `from` and `to` alone.',
  },
);
export type Variation = Static<typeof variationSchema>;

export const sweepPlanSchema = Type.Object({
  parameters: Type.Array(variationSchema, { minItems: 1, maxItems: MAX_SWEEP_PARAMETERS }),
  samples: Optional(
    pointCount(2, 'Makes a Latin hypercube of this many runs, in place of a grid.'),
  ),
  seed: Optional(
    Type.Integer({ minimum: 0, maximum: 2 ** 32 - 1, description: 'Of the hypercube.' }),
  ),
  time: Optional(
    Type.Number({
      minimum: 0,
      description:
        "When the figures are taken [s]. By default, at the end of a scenario's heated flat top or at a run's last step.",
    }),
  ),
});
export type SweepPlan = Static<typeof sweepPlanSchema>;

export const newSweepSchema = Type.Object({
  name: Optional(text(MAX_SWEEP_NAME_LENGTH)),
  scenario: Optional(scenarioContent),
  simulation_id: Optional(text(100, { description: 'The run to vary, in place of a scenario.' })),
  ...sweepPlanSchema.properties,
  keep_files: Optional(
    Type.Boolean({ description: "Whether every run's output goes to the files." }),
  ),
});
export type NewSweep = Static<typeof newSweepSchema>;

const parameterFields = { name: Type.String(), label: Type.String(), unit: Type.String() };
export const parameterSchema = Type.Object({
  ...parameterFields,
  value: Optional(Type.Number({ description: 'What it is now.' })),
});
export type Parameter = Static<typeof parameterSchema>;

export const POINT_STATUSES = ['queued', 'running', 'done', 'failed', 'cancelled'] as const;
export type PointStatus = (typeof POINT_STATUSES)[number];

const count = Type.Integer();
export const sweepSummarySchema = Type.Object({
  id: Type.String(),
  name: Type.String(),
  created_at: timestamp,
  twin_name: Type.String(),
  parameters: Type.Array(parameterSchema),
  time: Type.Unsafe<number | null>({
    type: ['number', 'null'],
    description: "When the figures are taken [s]. Null stands for a run's last step.",
  }),
  counts: Type.Object({
    queued: count,
    running: count,
    done: count,
    failed: count,
    cancelled: count,
  }),
});
export type SweepSummary = Static<typeof sweepSummarySchema>;

export type Figures = Record<Figure, number | null>;

const sweepPointSchema = Type.Object({
  number: Type.Integer({ description: 'From 1.' }),
  values: Type.Array(Type.Number(), { description: 'One for each parameter.' }),
  status: Type.Enum(POINT_STATUSES),
  figures: Optional(
    Type.Unsafe<Figures>({
      type: 'object',
      additionalProperties: { type: ['number', 'null'] },
      description: `In SI units with temperatures in eV, if the run got that far: ${FIGURE_NAMES.join(', ')}.`,
    }),
  ),
  reason: nullable(Type.String({ description: 'Why it failed.' })),
  warnings: Type.Array(Type.String()),
  flags: flagsSchema,
  steps: Optional(
    Type.Integer({ description: 'How many it computed. With none, it has no output.' }),
  ),
  seconds: Optional(Type.Number({ description: 'How long it took to compute.' })),
  file_id: nullable(Type.String()),
});
export type SweepPoint = Static<typeof sweepPointSchema>;

export const sweepSchema = Type.Object({
  ...sweepSummarySchema.properties,
  scenario: Optional(scenarioContent),
  simulation_id: Optional(Type.String()),
  points: Type.Array(sweepPointSchema),
});
export type Sweep = Static<typeof sweepSchema>;
